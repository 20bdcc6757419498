import { expect } from "@playwright/test";
import { answer, listed, manage, openTab, takeLink, test } from "./support/admin";
import { button } from "./support/links";
import { expectAccessible } from "./support/steps";

test("reset links and invitations say who made them, and a reset link can be revoked", async ({
  admin,
  member,
}) => {
  await admin.goto("/app/admin?tab=resets");
  await expect(admin.getByText("No open reset links")).toBeVisible();
  await openTab(admin, "Invitations");
  await button(admin, "New invitation").click();
  await answer(admin, "Make link", { Note: "Alan" });
  await takeLink(admin);
  await openTab(admin, "Users");
  await manage(admin, "grace", "Reset password");
  await answer(admin, "Make link");
  const link = await takeLink(admin);

  await openTab(admin, "Invitations");
  await expect(listed(admin, "Invitations")).toHaveText([/Alan.*by ada/]);
  await openTab(admin, "Password resets");
  await expect(listed(admin, "Password-reset links")).toHaveText([/grace.*by ada/]);
  await expectAccessible(admin);
  await button(admin, "Revoke: reset link for grace").click();
  await answer(admin, "Revoke");
  await expect(admin.getByText("No open reset links")).toBeVisible();

  await member.goto(link);
  await expect(member.getByText("has been used, has expired, or was revoked")).toBeVisible();
  await expect(member.getByLabel("New password")).toHaveCount(0);
});
