import { expect } from "@playwright/test";
import { answer, listed, manage, markup, openTab, takeLink, test } from "./support/admin";
import { button } from "./support/links";
import { connection, dialogOf, expectAccessible, signOut, submitCredentials } from "./support/steps";

test("only admins are shown the admin area, or load its script", async ({ admin, member }) => {
  const scripts: string[] = [];
  member.on("request", (request) => scripts.push(request.url()));
  await member.reload();
  await expect(member.getByRole("navigation", { name: "Main" })).toContainText("Settings");
  await expect(member.getByRole("link", { name: "Admin" })).toHaveCount(0);
  expect(scripts.filter((url) => url.includes("admin-page"))).toEqual([]);
  await member.goto("/app/admin");
  await expect(member.getByRole("heading", { name: "Page not found" })).toBeVisible();

  await admin.getByRole("link", { name: "Admin" }).click();
  await expect(admin.getByRole("link", { name: "Users 2" })).toBeVisible();
  await expectAccessible(admin);
});

test("a disabled account is signed out until it is enabled", async ({ admin, member }) => {
  await expect(connection(member)).toHaveText("Live");
  await admin.goto("/app/admin?tab=users");
  await admin.getByLabel("Search users").fill("GRA");
  await expect(listed(admin, "Users")).toHaveText([/grace/]);
  await manage(admin, "grace", "Disable");
  await answer(admin, "Disable");
  await expect(listed(admin, "Users")).toContainText("Disabled");
  await expect(button(admin, "Manage grace")).toBeFocused();

  await expect(member.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await submitCredentials(member, "grace");
  await expect(member.getByRole("alert")).toBeVisible();

  await manage(admin, "grace", "Enable");
  await expect(listed(admin, "Users")).not.toContainText("Disabled");
  await submitCredentials(member, "grace");
  await expect(member.getByText("No links yet")).toBeVisible();
});

test("the last admin stays, and can step down once there is another", async ({ admin, member }) => {
  await admin.goto("/app/admin?tab=users");
  await manage(admin, "ada", "Remove as admin");
  await answer(admin, "Remove as admin");
  await expect(dialogOf(admin).getByRole("alert")).toContainText("admin");
  await button(admin, "Cancel").click();

  await button(admin, "Manage grace").press("Enter");
  await expect(admin.getByRole("menuitem", { name: "Reset password" })).toBeFocused();
  await admin.keyboard.press("ArrowDown");
  await expect(admin.getByRole("menuitem", { name: "Make admin" })).toBeFocused();
  await admin.keyboard.press("Enter");
  await expect(button(admin, "Cancel")).toBeFocused();
  await answer(admin, "Make admin");
  await expect(listed(admin, "Users").first()).toContainText("Admin");

  await manage(admin, "ada", "Remove as admin");
  await answer(admin, "Remove as admin");
  await expect(admin).toHaveURL("/app/");
  await expect(admin.getByRole("link", { name: "Admin" })).toHaveCount(0);
  await expect(connection(admin)).toHaveText("Live");
  await member.goto("/app/admin?tab=record");
  await expect(listed(member, "Audit log")).toHaveCount(2);
});

test("a reset link sets a password once, even where somebody is signed in", async ({ admin, member }) => {
  await admin.goto("/app/admin?tab=users");
  await manage(admin, "grace", "Reset password");
  await answer(admin, "Make link");
  const link = await takeLink(admin);

  const choose = async (password: string) => {
    await member.getByRole("textbox", { name: "New password" }).fill(password);
    await member.keyboard.press("Enter");
  };
  await member.goto(link);
  await choose("short");
  await expect(member.getByRole("alert")).toContainText("8");
  await expectAccessible(member);
  await choose("a brand new password");
  await expect(member.getByText("No links yet")).toBeVisible();

  await signOut(member);
  await submitCredentials(member, "grace", "a brand new password");
  await expect(member.getByText("No links yet")).toBeVisible();
  await member.goto(link);
  await expect(member.getByRole("heading", { name: "This link does not work" })).toBeVisible();
  await member.goto("/app/reset");
  await expect(member.getByText("This link is not complete")).toBeVisible();
});

test("an invitation admits one person, and a revoked one nobody", async ({
  admin,
  guest,
  linnet,
  browserErrors,
}) => {
  browserErrors.allow(/WebSocket|ERR_CONNECTION_REFUSED/);
  await linnet.restart({ LINNET_SIGNUP: "invite" });
  await guest.goto("/app/sign-up");
  await expect(guest.getByText("New accounts need an invitation")).toBeVisible();

  await admin.goto("/app/admin?tab=invitations");
  await expect(admin.getByText("No open invitations")).toBeVisible();
  const invite = async (note: string) => {
    await button(admin, "New invitation").click();
    await answer(admin, "Make link", { Note: note });
    return takeLink(admin);
  };
  const kept = await invite(markup);
  const revoked = await invite("A mistake");
  await button(admin, "Revoke: A mistake").click();
  await answer(admin, "Revoke");
  await expect(listed(admin, "Invitations")).toHaveCount(1);
  await expect(listed(admin, "Invitations")).toContainText(markup);
  await expect(admin.getByRole("heading", { name: "Invitations" })).toBeFocused();
  await expectAccessible(admin);

  await guest.goto(revoked);
  await expect(guest.getByRole("heading", { name: "This invitation does not work" })).toBeVisible();
  await expect(guest.getByLabel("Username")).toHaveCount(0);
  await guest.goto(kept);
  await submitCredentials(guest, markup);
  await expect(guest.getByLabel("Username")).toHaveAttribute("aria-invalid", "true");
  await submitCredentials(guest, "grace");
  await expect(guest.getByText("No links yet")).toBeVisible();
  await guest.goto(kept);
  await expect(guest.getByText("signed in as grace. This invitation has been used")).toBeVisible();

  await openTab(admin, "Audit log");
  await expect(listed(admin, "Audit log").last()).toContainText(markup);
  await openTab(admin, "Invitations");
  await expect(admin.getByText("No open invitations")).toBeVisible();

  await linnet.restart({ LINNET_SIGNUP: "closed" });
  await guest.context().clearCookies();
  await guest.goto(kept);
  await expect(guest.getByText("This server does not take new accounts")).toBeVisible();
  await admin.reload();
  await expect(admin.getByText("invitations do not work")).toBeVisible();
  await expect(button(admin, "New invitation")).toHaveCount(0);
});

// The server refuses such a name, so the answer is changed on its way.
test("markup in a username stays text", async ({ admin }) => {
  await admin.route("/graphql", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replaceAll('"ada"', JSON.stringify(markup)),
    });
  });
  await admin.goto("/app/admin?tab=users");
  await expect(listed(admin, "Users")).toContainText(markup);
  await manage(admin, markup, "Remove as admin");
  await expect(dialogOf(admin)).toContainText(markup);
});

test("too many attempts to sign in are told how long to wait", async ({ guest, browserErrors }) => {
  browserErrors.allow(/429/);
  await guest.goto("/app/sign-in");
  await expect(async () => {
    await submitCredentials(guest, "ada", "not the password");
    expect(await guest.getByRole("alert").textContent()).toMatch(/\d+ (second|minute)/);
  }).toPass({ intervals: [0], timeout: 90_000 });
});
