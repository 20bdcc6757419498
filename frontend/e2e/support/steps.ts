import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const password = "correct horse battery";

export const urlField = (page: Page) => page.getByLabel("Long URL");
export const result = (page: Page) => page.getByRole("status", { name: "Result" });
export const connection = (page: Page) => page.getByRole("status", { name: "Connection" });
export const rows = (page: Page) => page.getByRole("region", { name: "Your links" }).getByRole("listitem");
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

export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Contrast is judged on final colours, not on those halfway through a transition.
    await page.waitForFunction(() => document.getAnimations().length === 0);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}
