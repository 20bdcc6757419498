import { expect, test } from "vitest";
import {
  conditions,
  findEmptyCondition,
  newDraft,
  rulesModel,
  toDrafts,
  toRuleInput,
  withoutCondition,
} from "./rule-draft";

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
  expect(rulesModel.parse({ rules: [{ url: 7, systems: ["iOS", 1] }] }).rules).toMatchObject([
    { url: "", systems: ["iOS"] },
  ]);
  expect(rulesModel.parse(undefined)).toEqual({});
});

test.each(conditions)("an empty $label condition is found, also beside others", (condition) => {
  const empty = newDraft({ languages: " , ", shown: [condition.id] });
  expect(findEmptyCondition([...toDrafts([saved]), empty])).toMatchObject({ index: 1, condition });
  expect(findEmptyCondition(toDrafts([saved]))).toBeUndefined();
});
