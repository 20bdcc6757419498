import { expect, test } from "vitest";
import { checkSize } from "./size-limit";

test.each([
  { admin: false, limit: 64 * 2 ** 20, message: /“a.csv” .* 64 MiB.* ask an admin/ },
  { admin: true, limit: 4 * 2 ** 30, message: /“a.csv” .* 4 GiB.*linnet import/ },
])("a file of $limit bytes passes, and one more byte does not", ({ admin, limit, message }) => {
  expect(checkSize({ name: "a.csv", size: limit }, admin)).toBeUndefined();
  expect(checkSize({ name: "a.csv", size: limit + 1 }, admin)).toMatch(message);
});
