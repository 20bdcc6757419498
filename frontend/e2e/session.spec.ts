import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink } from "./support/graphql";
import {
  connection,
  expectAccessible,
  mutate,
  shorten,
  signOut,
  signUp,
  submitCredentials,
  urlField,
} from "./support/steps";

test("an ended session leads to sign-in and back, with the typed text", async ({ page }) => {
  await signUp(page);
  await shorten(page, "https://example.com/");
  await page.getByLabel("Order").selectOption("Oldest");
  await expect(connection(page)).toHaveText("Live");
  await urlField(page).fill("example.com/unfinished");

  await mutate(page, "mutation { signOut { __typename } }");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await submitCredentials(page);
  await expect(page).toHaveURL("/app/?order=oldest");
  await expect(urlField(page)).toHaveValue("example.com/unfinished");
});

test("unsaved edits outlast a reload and an ended session", async ({ page }) => {
  await signUp(page);
  await page.goto(`/app/links/${await makeLink(page, { url: "https://example.com/" })}`);
  const title = page.getByLabel("Title");
  await title.fill("Unfinished");
  await page.reload();
  await expect(title).toHaveValue("Unfinished");
  await expect(connection(page)).toHaveText("Live");

  await mutate(page, "mutation { signOut { __typename } }");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await submitCredentials(page);
  await expect(title).toHaveValue("Unfinished");
  await page.getByRole("button", { name: "Discard" }).click();
  await page.reload();
  await expect(title).toHaveValue("");
});

test("a screen without counts also shows the connection", async ({ page }) => {
  await signUp(page);
  await page.goto("/app/settings");
  await expect(connection(page)).toHaveText("Live");
});

test("the next account sees nothing of the one before", async ({ page }) => {
  await signUp(page);
  await shorten(page, "https://example.com/");
  await urlField(page).fill("example.com/private");
  await signOut(page);
  await page.getByRole("link", { name: "Create an account" }).click();
  await expect(page.getByRole("heading", { name: "Create an account" })).toBeVisible();
  await submitCredentials(page, "grace");
  await expect(page.getByText("No links yet")).toBeVisible();
  await expect(urlField(page)).toHaveValue("");
});

test("without open sign-up, the first admin comes by the link in the log", async ({ page, linnet }) => {
  await linnet.restart({ LINNET_SIGNUP: "invite" });
  await page.goto("/app/sign-up");
  await expect(page.getByText("in the server’s log")).toBeVisible();
  await expectAccessible(page);

  const invitation = () => linnet.log.match(/\/app\/sign-up\?invitation=[\w.%-]+/g)?.at(-1) ?? "";
  await expect.poll(invitation).not.toBe("");
  await page.goto(invitation());
  await expect(page.getByText("your account becomes the admin")).toBeVisible();
  await submitCredentials(page);
  await expect(page.getByText("No links yet")).toBeVisible();
});

test("the way back to sign-in keeps the page that was asked for, and drops a link's token", async ({
  page,
}) => {
  for (const path of ["forgot?", "reset?token=old&", "sign-in-link?token=old&"]) {
    await page.goto(`/app/${path}next=%2Fanalytics`);
    await page.getByRole("link", { name: "Back to sign-in" }).click();
    await expect(page).toHaveURL("/app/sign-in?next=%2Fanalytics");
  }
});
