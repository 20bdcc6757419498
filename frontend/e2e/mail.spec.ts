import { expect } from "@playwright/test";
import { answer, listed, openTab } from "./support/admin";
import { button } from "./support/links";
import { test, unknownRecipient } from "./support/smtp";
import { expectAccessible, submitCredentials, urlField } from "./support/steps";
import { invite, makeTeam, runInTeam } from "./support/team";

test("an address is confirmed in another browser, and then resets a forgotten password", async ({
  admin,
  guest,
  mailbox,
}) => {
  await admin.goto("/app/settings?tab=security");
  await button(admin, "Add address").click();
  await answer(admin, "Send link", { "Email address": "ada@example" });
  await expect(admin.getByText("Enter one email address")).toBeVisible();
  await answer(admin, "Send link", { "Email address": "ada@example.com" });
  await expect(listed(admin, "Email address")).toHaveText([/ada@example.com Not confirmed/]);
  await expectAccessible(admin);

  const link = await mailbox.takeLink("ada@example.com");
  await guest.goto(link);
  await submitCredentials(guest);
  await expect(button(guest, "Confirm address")).toBeVisible();
  await expectAccessible(guest);
  await button(guest, "Confirm address").dblclick();
  await expect(listed(guest, "Email address")).toHaveText([/ada@example.com Confirmed/]);
  await admin.goto(link);
  await button(admin, "Confirm address").click();
  await expect(admin.getByText("This link has been used")).toBeVisible();

  await button(guest, "Change address").click();
  await answer(guest, "Send link", { "Email address": "typo@example.com" });
  await expect(listed(guest, "Email address")).toHaveCount(2);
  await button(guest, "Cancel: typo@example.com").click();
  await expect(listed(guest, "Email address")).toHaveText([/ada@example.com Confirmed/]);

  await guest.context().clearCookies();
  await guest.goto("/app/sign-in");
  await guest.getByRole("link", { name: "Forgot your password?" }).click();
  await guest.getByLabel("Username or email address").fill("ada");
  await button(guest, "Send link").click();
  await expect(guest.getByRole("heading", { name: "Check your mail" })).toBeVisible();
  await expectAccessible(guest);
  await guest.goto(await mailbox.takeLink("ada@example.com"));
  await guest.getByLabel("New password", { exact: true }).fill("another long password");
  await button(guest, "Set password").click();
  await expect(urlField(guest)).toBeVisible();
});

test("invitations go by mail, and an admin sees what failed", async ({ admin, guest, mailbox }) => {
  await admin.goto("/app/admin?tab=invitations");
  await button(admin, "Invite by email").click();
  await answer(admin, "Send invitation", { "Email address": "grace@example.com" });
  await expect(listed(admin, "Invitations")).toHaveText([/grace@example.com.*by ada/]);
  await guest.goto(await mailbox.takeLink("grace@example.com"));
  await submitCredentials(guest, "grace");
  await expect(urlField(guest)).toBeVisible();

  await openTab(admin, "Mail");
  await button(admin, "Send a test mail").click();
  await answer(admin, "Send", { "Email address": unknownRecipient });
  await expect(listed(admin, "Mail")).toHaveText([/Failed.*No such mailbox/, /grace@example.comSent/]);
  await expectAccessible(admin);
  await admin.getByLabel("Only failures").check();
  await expect(listed(admin, "Mail")).toHaveText([/Failed/]);

  await admin.goto(`/app/w/${await makeTeam(admin)}/settings?tab=members`);
  await button(admin, "Invite by email").click();
  await answer(admin, "Send invitation", { "Email address": "grace@example.com" });
  await expect(listed(admin, "Invitations")).toHaveText([/grace@example.comEditor/]);
  await button(admin, "Invite by email").click();
  await answer(admin, "Send invitation", { "Email address": "grace@example.com" });
  await expect(admin.getByText("has an open invitation")).toBeVisible();
  await guest.goto(await mailbox.takeLink("grace@example.com"));
  await expect(guest.getByRole("heading", { name: /Marketing/ })).toBeVisible();
});

test("somebody who leaves a team sees to whom their invitations went", async ({ admin, guest }) => {
  const team = await makeTeam(admin);
  await guest.goto((await invite(admin, team, "OWNER")).url);
  await submitCredentials(guest, "grace");
  await expect(urlField(guest)).toBeVisible();
  const send = 'workspaceInvitationSend(address: "alan@example.com", role: EDITOR) { __typename }';
  await runInTeam(admin, team, `mutation { ${send} }`);

  await admin.goto(`/app/w/${team}/settings?tab=members`);
  await admin.getByRole("button", { name: /^Leave/ }).click();
  const voided = admin.getByRole("list", { name: "Invitations that will stop working" });
  await expect(voided).toContainText("alan@example.com");
});
