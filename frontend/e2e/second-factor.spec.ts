import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import {
  addSecondFactor,
  codeField,
  enterCode,
  shownAuthenticator,
  shownRecoveryCodes,
} from "./support/second-factor";
import { clipboard, dialogOf, expectAccessible, signOut, signUp, submitCredentials } from "./support/steps";

const section = (page: Page) => page.getByRole("region", { name: "Second factor" });

test("a second factor is set up, and its recovery codes are shown once", async ({ page }) => {
  await signUp(page);
  await page.goto("/app/settings#password");
  await expect(page).toHaveURL("/app/settings?tab=security#password");
  await expect(page.getByLabel("Current password")).toBeVisible();
  await expect(button(page, "Remove password")).toHaveCount(0);
  await expectAccessible(page);

  await button(page, "Set up").dblclick();
  const app = await shownAuthenticator(page);
  await expect(page.getByRole("img", { name: "QR code" })).not.toHaveJSProperty("naturalWidth", 0);
  await button(page, "Copy key").click();
  await expect.poll(() => clipboard(page)).toMatch(/^[A-Z2-7]+$/);
  await expect(page.getByRole("link", { name: "Open in an app" })).toHaveAttribute(
    "href",
    new RegExp(`^otpauth://totp/.*secret=${await clipboard(page)}`),
  );
  await enterCode(page, "12345");
  await expect(codeField(page)).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await codeField(page).fill(app.nextCode().replace(/^.../, "$& "));
  await button(page, "Confirm").dblclick();

  const codes = await shownRecoveryCodes(page);
  await page.keyboard.press("Escape");
  await button(page, "Copy recovery codes").click();
  await expect.poll(() => clipboard(page)).toBe(codes.join("\n"));
  const download = page.waitForEvent("download");
  await button(page, "Download recovery codes").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain(codes.join("\n"));
  await expectAccessible(page);
  await button(page, "Done").click();
  await expect(section(page)).toContainText("10 left");
  await expect(button(page, "Turn off")).toBeFocused();
  await expectAccessible(page);
});

test("signing in asks for a code or a recovery code, and goes on to the page that was asked for", async ({
  page,
}) => {
  await signUp(page);
  const { app, recoveryCodes } = await addSecondFactor(page);
  await signOut(page);
  await expect(page.getByLabel("Username")).toBeVisible();
  await page.goto("/app/settings?tab=security");
  await submitCredentials(page);
  await expect(codeField(page)).toBeFocused();
  await expect(codeField(page)).toHaveAttribute("autocomplete", "one-time-code");
  await enterCode(page, "12345");
  await expect(codeField(page)).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await codeField(page).fill(` ${app.nextCode().replace(/^.../, "$& ")} `);
  await button(page, "Continue").dblclick();
  await expect(section(page)).toContainText("10 left");

  await signOut(page);
  await submitCredentials(page);
  await enterCode(page, recoveryCodes[0]);
  await expect(page.getByRole("button", { name: "Account menu" })).toBeVisible();
  await page.goto("/app/settings?tab=security");
  await expect(section(page)).toContainText("9 left");
});

test("a challenge in the address leads to the second step, and a dead one leads back", async ({ page }) => {
  await signUp(page);
  const { app } = await addSecondFactor(page);
  await signOut(page);
  await expect(page.getByLabel("Username")).toBeVisible();
  const { signIn } = await runGraphql<{ signIn: { challenge: string } }>(
    page,
    'mutation { signIn(input: { username: "ada", password: "correct horse battery" }) { challenge } }',
  );
  const address = `/app/sign-in?next=%2Fanalytics#challenge=${signIn.challenge}`;
  await page.goto(address);
  await enterCode(page, app.nextCode());
  await expect(page).toHaveURL("/app/analytics");

  await signOut(page);
  await expect(page.getByLabel("Username")).toBeVisible();
  await page.goto(address);
  await enterCode(page, "123456");
  await expect(button(page, "Start again")).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Username")).toBeFocused();
  await expect(page).toHaveURL("/app/sign-in?next=%2Fanalytics");
});

test("codes are renewed, the app is replaced, and the second factor is turned off", async ({ page }) => {
  await signUp(page);
  const { recoveryCodes } = await addSecondFactor(page);
  await page.goto("/app/settings?tab=security");
  await button(page, "New codes").click();
  await button(page, "Make new codes").dblclick();
  expect(await shownRecoveryCodes(page)).not.toContain(recoveryCodes[0]);
  await button(page, "Done").click();

  await button(page, "Replace app").click();
  const app = await shownAuthenticator(page);
  await enterCode(page, app.nextCode());
  await shownRecoveryCodes(page);
  await button(page, "Done").click();
  await signOut(page);
  await submitCredentials(page);
  await enterCode(page, app.nextCode());
  await expect(page.getByRole("button", { name: "Account menu" })).toBeVisible();

  await page.goto("/app/settings?tab=security");
  await button(page, "Turn off").click();
  await dialogOf(page).getByRole("button", { name: "Turn off" }).click();
  await expect(button(page, "Set up")).toBeFocused();
  await signOut(page);
  await submitCredentials(page);
  await expect(page.getByRole("button", { name: "Account menu" })).toBeVisible();
});

test("a set-up that another tab has overtaken says so", async ({ page, context }) => {
  await signUp(page);
  await page.goto("/app/settings?tab=security");
  await button(page, "Set up").click();
  const stale = await shownAuthenticator(page);
  const other = await context.newPage();
  await other.goto("/app/");
  await addSecondFactor(other);

  await enterCode(page, stale.nextCode());
  await expect(dialogOf(page).getByRole("alert")).toContainText(/again/);
  await button(page, "Cancel").click();
  await expect(section(page)).toContainText("10 left");
});
