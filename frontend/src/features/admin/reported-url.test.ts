import { expect, test } from "vitest";
import { matchesDestination } from "./reported-url";

const destinations = [
  "https://a.example/",
  "https://b.example/?x=1#top",
  "https://c.example/?",
  "https://d.example/?utm_source=own&x=1",
];

test.each([
  ["https://a.example/", true],
  ["https://a.example/?utm_source=qr", true],
  ["https://b.example/?x=1&y=2#top", true],
  ["https://c.example/?y=2", true],
  ["https://d.example/?utm_source=poster&x=1&utm_medium=print", true],
  ["https://a.example/login", false],
  ["https://b.example/?x=12#top", false],
  ["https://b.example/?x=1#login", false],
])("%s: %s", (reported, among) => {
  expect(matchesDestination(reported, destinations)).toBe(among);
});
