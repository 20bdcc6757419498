import { expect, type Page } from "@playwright/test";
import { withoutFeed } from "./support/feed";
import { test } from "./support/fixtures";
import { makeLink, runGraphql } from "./support/graphql";
import { button, locationOf, openLinkTab } from "./support/links";
import { dialogOf, expectAccessible, rows, signUp } from "./support/steps";
import { agents } from "./support/visits";

const rule = (page: Page, number: number) => page.getByRole("group", { name: `Rule ${number}` });
const target = (page: Page, number: number) => rule(page, number).getByLabel("Send them to");
const outcome = (page: Page) => page.getByRole("status", { name: "Outcome" });

async function openRules(page: Page, rules: object[] = [], settings = {}) {
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/", alias: "get", rules, ...settings });
  await page.goto(`/app/links/${id}?tab=rules`);
  return id;
}

test("rules are written, tried before they are saved, and then followed", async ({
  page,
  request,
  linnet,
}) => {
  await linnet.restart({ LINNET_BUILTIN_COUNTRIES: "off" });
  await openRules(page);
  await button(page, "Add a rule").click();
  await button(page, "Add condition: System").click();
  await button(page, "iOS").click();
  await target(page, 1).fill("javascript:alert(1)");
  await expect(outcome(page)).toContainText("Rule 1 is not ready to try.");
  await button(page, "Save rules").click();
  await expect(target(page, 1)).toBeFocused();
  await expect(target(page, 1)).toHaveAttribute("aria-invalid", "true");
  await target(page, 1).fill("example.com/ios");

  await button(page, "Add a rule").click();
  await target(page, 2).fill("example.com/de");
  await button(page, "Save rules").click();
  await expect(rule(page, 2).getByRole("alert")).toContainText("condition");
  await rule(page, 2).getByRole("button", { name: "Add condition: Country" }).click();
  await rule(page, 2).getByRole("combobox").selectOption("Austria");
  await button(page, "Add another").click();
  await rule(page, 2).getByRole("combobox").selectOption("Germany");
  await expect(rule(page, 2)).toContainText("does not know visitors’ countries");

  await page.reload();
  await page.getByLabel("Visitor’s country").selectOption("Germany");
  await expect(outcome(page)).toHaveText("An iPhone in Germany goes to example.com/ios, by rule 1.");
  await expectAccessible(page);

  await button(page, "Move rule 2 up").focus();
  await page.keyboard.press("Enter");
  await expect(button(page, "Move rule 1 up")).toBeFocused();
  await expect(outcome(page)).toHaveText("An iPhone in Germany goes to example.com/de, by rule 1.");
  await page.getByLabel("Visitor’s device").selectOption("A Mac");
  await page.getByLabel("Visitor’s country").selectOption("France");
  await expect(outcome(page)).toHaveText("A Mac in France goes to example.com, as no rule matches.");

  expect(await locationOf(request, "/get", { "User-Agent": agents.iphone })).toBe("https://example.com/");
  await button(page, "Save rules").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await locationOf(request, "/get", { "User-Agent": agents.iphone })).toBe("https://example.com/ios");

  await openLinkTab(page, "History");
  await expect(page.getByText("1. in Austria or Germany → https://example.com/de")).toBeVisible();
  await page.getByRole("link", { name: "All links" }).click();
  await expect(rows(page)).toContainText(["2 rules"]);
});

test("days and hours count in the rule's time zone", async ({ page }) => {
  await openRules(page, [{ url: "https://example.com/open", languages: ["ja"] }]);
  await button(page, "Add condition: Days and hours").click();
  await button(page, "Remove condition: Language").click();
  await button(page, "Mon").click();
  await page.getByLabel("Daily from").fill("09:00");
  await page.getByLabel("Daily until").fill("17:00");
  await page.getByRole("combobox", { name: "Time zone" }).selectOption("Asia/Tokyo");

  // A Monday in Berlin, where it is seven hours earlier.
  await page.getByLabel("Time of the visit").fill("2040-07-02T03:00");
  await expect(outcome(page)).toContainText("example.com/open, by rule 1.");
  await page.getByLabel("Time of the visit").fill("2040-07-02T12:00");
  await expect(outcome(page)).toContainText("as no rule matches");

  await button(page, "Discard").click();
  await expect(rule(page, 1).getByRole("textbox", { name: "Language" })).toHaveValue("ja");
  await button(page, "Remove rule 1").click();
  await button(page, "Save rules").click();
  await expect(page.getByText("1 rule", { exact: true })).toHaveCount(0);
});

test("trying a link out follows its settings, and an empty condition is refused", async ({ page }) => {
  const settings = {
    startsAt: "2040-01-01T00:00:00Z",
    fallbackUrl: "https://example.com/soon",
    password: "sesame",
  };
  await openRules(page, [{ url: "https://example.com/ios", systems: ["iOS"] }], settings);
  await expect(outcome(page)).toContainText(
    "the fallback, example.com/soon, because the link has not started.",
  );
  await page.getByLabel("Time of the visit").fill("2040-07-02T03:00");
  await expect(outcome(page)).toContainText("the password, and then goes to example.com/ios, by rule 1.");

  await button(page, "Add condition: Language").click();
  await expect(outcome(page)).toContainText("Rule 1 is not ready to try.");
  await button(page, "Save rules").click();
  const language = rule(page, 1).getByRole("textbox", { name: "Language" });
  await expect(language).toBeFocused();
  await expect(language).toHaveAccessibleDescription(/Fill in the condition/);
});

test("neither an unsaved rule nor a revert undoes a change that was not shown", async ({ page, request }) => {
  await withoutFeed(page);
  const id = await openRules(page, [{ url: "https://old.example/ios", systems: ["iOS"] }]);
  await expect(target(page, 1)).toBeVisible();
  await expect(rule(page, 1)).not.toContainText("Not saved");
  await button(page, "Android").click();
  await expect(rule(page, 1)).toContainText("Not saved");
  await runGraphql(
    page,
    `mutation { linksReplace(input: { find: "old.", replace: "new." }) { __typename } }`,
  );
  await button(page, "Save rules").click();
  await expect(page.getByRole("group", { name: "Changed elsewhere" })).toContainText("new.example/ios");
  expect(await locationOf(request, "/get", { "User-Agent": agents.iphone })).toBe("https://new.example/ios");
  await button(page, "Use the saved one").click();
  await expect(target(page, 1)).toHaveValue("https://new.example/ios");

  await openLinkTab(page, "History");
  await button(page, "Revert to this").click();
  const dialog = dialogOf(page);
  await expect(dialog.getByRole("term")).toHaveText(["Rules"]);
  const edit = `linkUpdate(id: "${id}", input: { title: "Launch", tags: ["print"] })`;
  await runGraphql(page, `mutation { ${edit} { __typename } }`);
  await button(page, "Revert").click();
  await expect(dialog.getByRole("alert")).toContainText("nothing was reverted");
  await expect(dialog.getByRole("term")).toHaveText(["Title", "Tags", "Rules"]);
  await button(page, "Revert").click();
  await expect(dialog).toBeHidden();
  expect(await locationOf(request, "/get", { "User-Agent": agents.iphone })).toBe("https://old.example/ios");
});
