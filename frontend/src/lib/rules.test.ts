import { expect, test } from "vitest";
import { describeRules } from "./rules";

test("rules read as numbered lines", () => {
  const rules = [
    { url: "https://a.example/", systems: ["iOS", "Android"], countries: ["DE"], from: null },
    { url: "https://b.example/", languages: ["fr"], weekdays: ["MONDAY"], dailyFrom: "09:00" },
  ];
  expect(describeRules(JSON.stringify(rules)).split("\n")).toEqual([
    "1. iOS or Android · in Germany → https://a.example/",
    "2. French · on Monday 09:00–24:00 (UTC) → https://b.example/",
  ]);
});

test("a rule that stayed in its place can be left out", () => {
  const first = { url: "https://a.example/", devices: ["TV"] };
  const both = JSON.stringify([first, { url: "https://b.example/", devices: ["Tablet"] }]);
  expect(describeRules(both, JSON.stringify([first]))).toBe("2. Tablet → https://b.example/");
});

test("what is no list of rules is shown as it is", () => {
  expect(describeRules("{")).toBe("{");
});
