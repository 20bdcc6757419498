import { expect, test } from "vitest";
import { emptyDraft, parseDraft, toInput, urlLines } from "./draft";

test("empty options are not sent", () => {
  expect(toInput({ ...emptyDraft, url: "example.com", title: "  " })).toEqual({ url: "example.com" });
});

test("an alias is sent as typed, for the server to keep or refuse", () => {
  expect(toInput({ ...emptyDraft, alias: " Café" }).alias).toBe(" Café");
});

test.each([
  ["2030-01-15T09:30", "2030-01-15T08:30:00.000Z"],
  ["2030-07-15T09:30", "2030-07-15T07:30:00.000Z"],
])("the expiry %s uses the local offset of its own day", (expiresAt, instant) => {
  expect(toInput({ ...emptyDraft, expiresAt }).expiresAt).toBe(instant);
});

test("tags and campaign parameters are sent", () => {
  expect(toInput({ ...emptyDraft, url: "example.com\n", tags: ["a"], utm_source: "news" })).toEqual({
    url: "example.com?utm_source=news",
    tags: ["a"],
  });
});

test("blank lines are no links", () => {
  expect(urlLines(" a.example \r\n\n\tb.example\n")).toEqual(["a.example", "b.example"]);
});

test("a stored draft keeps what is usable", () => {
  expect(parseDraft('{"url":"example.com","title":3}')).toEqual({ ...emptyDraft, url: "example.com" });
});

test.each([null, "null", "{"])("the stored draft %j is empty", (json) => {
  expect(parseDraft(json)).toEqual(emptyDraft);
});
