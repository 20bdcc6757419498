import { expect, test } from "vitest";
import { withTags } from "./tags";

test("blank and repeated tags are not added", () => {
  expect(withTags(["Docs"], [" docs", "", " Été ", "été"])).toEqual(["Docs", "Été"]);
});
