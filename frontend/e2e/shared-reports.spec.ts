import { expect, type Page } from "@playwright/test";
import { answer, listed, markup } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { test } from "./support/smtp";
import { clipboard, expectAccessible } from "./support/steps";
import { visit } from "./support/visits";

async function copyAddress(page: Page) {
  await button(page, "Copy address").click();
  await expect(page.getByText("Copied")).toBeAttached();
  return clipboard(page);
}

test("a link's report is shared, read without an account, and revoked", async ({ admin, guest, request }) => {
  const id = await makeLink(admin, {
    url: "example.com/plan",
    alias: "sale",
    title: markup,
    tags: ["launch"],
  });
  await visit(request, "sale", { referrer: "https://news.example/" });
  await admin.goto(`/app/links/${id}?tab=analytics`);
  await expect(admin.getByText("news.example")).toBeVisible();
  await button(admin, "Share report").click();
  await button(admin, "Create address").dblclick();
  await expect(button(admin, "Copy address")).toBeFocused();
  const address = await copyAddress(admin);

  await guest.goto(address);
  await expect(guest.getByRole("heading", { level: 1 })).toHaveText(markup);
  await guest.getByRole("link", { name: "7 days" }).click();
  await expect(guest.getByRole("table", { name: "Referrers" })).toContainText("news.example");
  await guest.getByText("Show as a table").click();
  await expect(guest.getByRole("table", { name: "Clicks by day" }).getByRole("row")).toHaveCount(8);
  await expectAccessible(guest);

  await button(admin, "Revoke").click();
  await admin
    .getByRole("dialog", { name: "Revoke this report?" })
    .getByRole("button", { name: "Revoke" })
    .click();
  await expect(button(admin, "Create address")).toBeVisible();
  expect((await request.get(address)).status()).toBe(404);

  await admin.goto("/app/analytics?tag=launch&range=last-week");
  await button(admin, "Share report").click();
  await button(admin, "Create address").click();
  await guest.goto(await copyAddress(admin));
  await expect(guest.getByRole("link", { name: "Last week" })).toHaveAttribute("aria-current", "page");
  await admin.getByLabel("Opens with").selectOption("Last month");
  await expect(admin.getByRole("link", { name: "Open", exact: true })).toHaveAttribute(
    "href",
    /=last-month$/,
  );
  await admin.goto("/app/settings?tab=reports");
  await expect(listed(admin, "Shared reports")).toHaveText([/launch.*by you/]);
  await button(admin, "Revoke: launch").click();
  await answer(admin, "Revoke", {});
  await expect(admin.getByText("Nothing is shared.")).toBeVisible();
});

test("the digest is turned on, tried, and stopped from its mail", async ({ admin, guest, mailbox }) => {
  await admin.goto("/app/settings?tab=reports");
  await expect(admin.getByRole("link", { name: "Add one under Security" })).toHaveAttribute(
    "href",
    /#email$/,
  );
  await runGraphql(admin, 'mutation { emailSet(address: "ada@example.com") { __typename } }');
  const token = new URL(await mailbox.takeLink("ada@example.com")).searchParams.get("token");
  await runGraphql(admin, `mutation { emailVerify(token: "${token}") { __typename } }`);
  await admin.reload();
  await button(admin, "Turn on").click();
  await expect(listed(admin, "Weekly digest")).toHaveText([/ada@example.com On/]);
  await button(admin, "Send me one now").click();

  await guest.goto(await mailbox.takeLink("ada@example.com", /^http\S+unsubscribe\S+$/m));
  await button(guest, "Unsubscribe").click();
  await expect(guest.getByRole("heading")).toHaveText("You are unsubscribed");
  await admin.reload();
  await expect(button(admin, "Turn on")).toBeVisible();
});
