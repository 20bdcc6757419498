import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

const axeSource = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

export const password = "correct horse battery";

export const urlField = (page: Page) => page.getByLabel("Long URL");
export const result = (page: Page) => page.getByRole("status", { name: "Result" });
export const connection = (page: Page) => page.getByRole("status", { name: "Connection" });
export const rows = (page: Page) => page.getByRole("region", { name: "Your links" }).getByRole("listitem");
/** The open dialog. Toasts have the same role, and come and go at any time. */
export const dialogOf = (page: Page) =>
  page.getByRole("dialog").and(page.locator(":not([aria-modal=false])"));
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export async function submitCredentials(page: Page, username = "ada", secret = password) {
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(secret);
  await page.keyboard.press("Enter");
}

export async function signUp(page: Page, username = "ada") {
  await page.goto("/app/sign-up");
  await submitCredentials(page, username);
  await expect(page.getByText("No links yet")).toBeVisible();
}

export async function startSignOut(page: Page) {
  await page.getByRole("button", { name: "Account menu" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
}

export async function signOut(page: Page) {
  await startSignOut(page);
  await expect(page.getByRole("button", { name: "Account menu" })).toHaveCount(0);
}

export async function shorten(page: Page, url: string) {
  await urlField(page).fill(url);
  await page.keyboard.press("Enter");
  await expect(urlField(page)).toHaveValue("");
}

/** Calls the API from the page, and so with its session. */
export async function mutate(page: Page, query: string) {
  const answer = await page.evaluate(async (body) => {
    const response = await fetch("/graphql", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
    });
    return response.json();
  }, JSON.stringify({ query }));
  expect(answer).not.toHaveProperty("errors");
}

// A theme changes only colours, so the other rules need not run twice.
const rulesOfTheme = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };

/** Runs all of axe's default rules. Its Playwright package would load it three times a run, and open a page. */
export async function expectAccessible(page: Page) {
  // The app's document is empty until the session has loaded.
  await expect(page.locator("h1")).not.toHaveCount(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeSource);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Contrast is judged on final colours, not on those halfway through a transition.
    await page.waitForFunction(() => document.getAnimations().length === 0);
    const violations = await page.evaluate(async (rules) => {
      const { axe } = window as unknown as { axe: typeof Axe };
      return (await axe.run({ ...rules, resultTypes: ["violations"] })).violations;
    }, rulesOfTheme[colorScheme]);
    expect(violations, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}
