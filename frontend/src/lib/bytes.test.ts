import { expect, test } from "vitest";
import { formatStorageUse, isStorageFull } from "./bytes";

test.each([
  [0, null, "0 B used", false],
  [1536, null, "1.5 KiB used", false],
  [1023, 1024, "1023 B of 1 KiB used", false],
  [2 ** 28, 2 ** 28, "256 MiB of 256 MiB used", true],
  [2 ** 41, 2 ** 30, "2 TiB of 1 GiB used", true],
])("%d bytes with a limit of %s", (usedBytes, limitBytes, text, full) => {
  expect(formatStorageUse({ usedBytes, limitBytes })).toBe(text);
  expect(isStorageFull({ usedBytes, limitBytes })).toBe(full);
});
