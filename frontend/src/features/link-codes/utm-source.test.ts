import { expect, test } from "vitest";
import { utmSourceEffect } from "./utm-source";

const plain = "https://example.com/";
const tagged = "https://example.com/?a=1&utm_source=ads#top";

test.each([
  [plain, [], true, undefined],
  [`${plain}#?utm_source=ads`, [], true, undefined],
  [`${plain}?UTM_SOURCE=ads&x=utm_source`, [plain], true, undefined],
  [tagged, [], false, /its own utm_source=ads\.$/],
  [`${plain}?utm%5Fsource`, [], false, /its own/],
  ["mailto:ada@example.com", [], false, /not a web page/],
  [tagged, [plain], true, /only to web destinations/],
  [tagged, ["tel:1"], false, /each destination/],
])("%s with rules to %j", (url, others, added, exception) => {
  expect(utmSourceEffect({ url, rules: others.map((other) => ({ url: other })) })).toEqual({
    added,
    exception: exception && expect.stringMatching(exception),
  });
});
