import { expect, test } from "vitest";
import { exportUrl, importUrl } from "./transfer-urls";

const base = "https://s.example.com/go/app/";

test("an import names only what was chosen, below the prefix", () => {
  expect(importUrl({}, false, base)).toBe("https://s.example.com/go/api/import");
  expect(importUrl({ columns: ["url", "", "title"], timeZone: "Etc/GMT+1" }, true, base)).toBe(
    "https://s.example.com/go/api/import?dryRun=true&columns=url%2C%2Ctitle&timeZone=Etc%2FGMT%2B1",
  );
});

test("an export repeats the parameter of a list", () => {
  expect(exportUrl("csv", { tags: ["a,b", "c"], status: ["ACTIVE"], search: undefined }, base)).toBe(
    "https://s.example.com/go/api/export?format=csv&tag=a%2Cb&tag=c&status=ACTIVE",
  );
});
