import { expect, test } from "vitest";
import { conditions, newDraft, parseDrafts, toDrafts, toRuleInput, withoutCondition } from "./rule-draft";

const saved = {
  url: "https://example.com/",
  devices: [],
  systems: ["iOS"],
  languages: ["de", "pt-BR"],
  countries: [],
  from: "2040-07-01T10:00:00.000Z",
  until: null,
  weekdays: ["MONDAY" as const],
  dailyFrom: "09:00",
  dailyUntil: null,
  timeZone: "Asia/Tokyo",
};

test("a saved rule is sent back as it came", () => {
  expect(toDrafts([saved]).map(toRuleInput)).toEqual([saved]);
});

test("hours without a zone stay in UTC, and new ones are in the browser's", () => {
  expect(toDrafts([{ ...saved, timeZone: null }])[0]?.timeZone).toBe("UTC");
  expect(toRuleInput(newDraft({ dailyFrom: "09:00" })).timeZone).toBe("Europe/Berlin");
});

test("a condition that is taken away sends nothing", () => {
  const draft = newDraft({ weekdays: ["MONDAY"], dailyFrom: "09:00", shown: ["week"] });
  expect(toRuleInput(withoutCondition(draft, conditions[5]))).toEqual(toRuleInput(newDraft()));
});

test("of stored rules, only what is usable comes back", () => {
  expect(parseDrafts('[{"url":7,"systems":["iOS",1]}]')).toMatchObject([{ url: "", systems: ["iOS"] }]);
  expect(parseDrafts("{")).toBeUndefined();
});
