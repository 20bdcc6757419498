import { expect, test } from "vitest";
import { emptyDraft } from "@/lib/link-draft";
import { mergeIncoming } from "./incoming";

const url = "https://b.example/x";

test.each([
  [{ url: "a.example" }, false, { url: `a.example\n${url}` }],
  [{ url }, false, { url, title: "" }],
  [{ url: "htp:/b" }, true, { url, title: "" }],
  [{ url: "a.example", alias: "sale" }, false, { url, title: "" }],
  [{ url: "a.example", title: "Sale" }, false, { url, title: "Sale" }],
])("a URL pasted into %j, refused: %j", (draft, refused, changes) => {
  expect(mergeIncoming({ ...emptyDraft, ...draft }, { url }, refused)).toEqual(changes);
});

test.each([
  [{ text: url, title: "Sale" }, "Sale"],
  [{ text: `Sale: ${url}` }, "Sale"],
  [{ text: `Look at this\n${url} soon`, title: "Sale" }, "Sale"],
  [{ text: `${url}, have a look`, title: "Sale" }, "Sale"],
  [{ title: url }, ""],
  [{ title: `Sale: ${url}`, text: "Have a look" }, "Sale"],
  [{ url, text: "See https://other.example" }, ""],
])("the share %j is one link", (share, title) => {
  expect(mergeIncoming(emptyDraft, share, false)).toEqual({ url, title });
});

test("a title that comes with a second URL stays with that URL", () => {
  expect(mergeIncoming({ ...emptyDraft, url: "a.example" }, { url, title: "Sale" }, false)).toEqual({
    url: `a.example\n${url}\tSale`,
  });
});
