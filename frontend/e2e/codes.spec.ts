import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { makeLink } from "./support/graphql";
import { button, openLinkTab } from "./support/links";
import { dialogOf, expectAccessible, signUp } from "./support/steps";

test("codes show their segments whole, and a channel can go without UTM values", async ({ page, linnet }) => {
  await signUp(page);
  const id = await makeLink(page, { url: "https://example.com/?utm_source=ads", alias: "spring/poster" });
  await page.goto(`/app/links/${id}`);
  await openLinkTab(page, "Codes");
  const host = new URL(linnet.url).host;
  const codes = page.getByRole("region", { name: "Codes", exact: true });
  await expect(codes.getByRole("link")).toHaveText(`${host}/spring/poster`);
  await button(page, "Add alias").click();
  await page.getByRole("textbox", { name: "Alias" }).fill("spring/flyer");
  await expect(dialogOf(page)).toContainText(`${host}/spring/flyer is available.`);
  await button(page, "Cancel").click();

  await openLinkTab(page, "Channels");
  const names = page.getByLabel("Other channels");
  await button(page, "Add channels").click();
  await page.getByRole("checkbox", { name: "UTM values" }).uncheck();
  await names.fill("radio");
  await names.press("Enter");
  const channels = page.getByRole("region", { name: "Channels", exact: true });
  await expect(channels.getByRole("listitem")).toContainText("radio");
  await expect(channels.getByRole("listitem")).toContainText("https://example.com/?utm_source=ads");
  await expectAccessible(page);

  await button(page, "Add channels").click();
  await names.fill("Radio");
  await names.press("Enter");
  await expect(dialogOf(page)).toContainText(/already has the channel “radio”/);
});
