import { expect, test } from "vitest";
import { changes, parseEdits, savedValues } from "./edits";

const saved = savedValues({
  url: "https://example.com/",
  title: "Launch",
  tags: ["a", "b"],
  expiresAt: "2040-07-01T10:00:30Z",
  redirectStatus: 302,
  startsAt: null,
  fallbackUrl: null,
  maxClicks: 10,
  hasPassword: true,
  forwardQuery: false,
});

test("the expiry is shown in local time, and sent in UTC", () => {
  expect(saved.expiresAt).toBe("2040-07-01T12:00");
  expect(changes(saved, { ...saved, expiresAt: "2040-01-01T12:00" })).toEqual({
    expiresAt: "2040-01-01T11:00:00.000Z",
  });
});

test("untouched fields and reordered tags are not sent", () => {
  expect(changes(saved, { ...saved, tags: ["b", "a"] })).toStrictEqual({});
});

test("of stored edits, only what is usable comes back", () => {
  expect(parseEdits('{"title":"","url":7,"tags":["a",1],"more":true}')).toStrictEqual({
    title: "",
    tags: ["a"],
  });
  for (const json of [null, "null", "{"]) expect(parseEdits(json)).toStrictEqual({});
});

test("a password is kept unless it is typed anew or unticked", () => {
  expect(changes(saved, { ...saved, maxClicks: "" })).toStrictEqual({ maxClicks: null });
  expect(changes(saved, { ...saved, password: " new " })).toStrictEqual({ password: " new " });
  expect(changes(saved, { ...saved, locked: false })).toStrictEqual({ password: null });
});

test("emptied fields are cleared", () => {
  expect(changes(saved, { ...saved, title: " ", tags: [], expiresAt: "" })).toStrictEqual({
    title: null,
    tags: [],
    expiresAt: null,
  });
});
