import { expect, type Page } from "@playwright/test";
import { answer, expectRedirects, listed, manage, markup, openTab, report, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button, locationOf } from "./support/links";
import { dialogOf, expectAccessible, mutate, password } from "./support/steps";
import { makeTeam } from "./support/team";

const url = "https://example.com/poster";

const pick = (page: Page, name: RegExp) => dialogOf(page).getByRole("radio", { name }).check();

test("an account's links are transferred, and its team gets a new owner", async ({
  admin,
  member,
  request,
}) => {
  await makeLink(member, { url, alias: "poster" });
  await admin.goto("/app/admin?tab=users");
  await expect(listed(admin, "Users")).toHaveCount(2);
  await expect(admin.getByRole("navigation", { name: "Admin" })).not.toContainText("Workspaces");
  await makeTeam(admin, "Sales");
  await makeTeam(member, markup);
  await member.close();
  await admin.reload();

  await manage(admin, "grace", "Disable and transfer links");
  const dialog = dialogOf(admin);
  await expect(dialog).toContainText("is the only owner of");
  await answer(admin, "Disable and transfer");
  await expect(dialog.getByRole("alert")).toHaveText("Choose the workspace that gets the links.");
  await pick(admin, /^Sales/);
  await expect(dialog.getByRole("alert")).toHaveCount(0);
  await dialog.getByRole("searchbox").fill("nobody");
  await expect(dialog.getByRole("radio")).toHaveCount(1);
  await expectAccessible(admin);
  await answer(admin, "Disable and transfer");
  await expect(listed(admin, "Users").first()).toContainText("Disabled");
  await expectRedirects(request, "poster", true);

  await openTab(admin, "Workspaces");
  await expect(listed(admin, "Workspaces")).toHaveText([/<img.*Needs an owner/, /Sales.*1 link/]);
  await expectAccessible(admin);
  await button(admin, `Add an owner: ${markup}`).click();
  await pick(admin, /^ada/);
  await answer(admin, "Add owner");
  await expect(listed(admin, "Workspaces").first()).not.toContainText("Needs an owner");

  await button(admin, "Storage limit of Sales").click();
  await dialog.getByLabel("Limit", { exact: true }).selectOption("A size");
  await answer(admin, "Save", { Size: "2" });
  await expect(listed(admin, "Workspaces").last()).toContainText(/of 2.GiB.*Own limit/);

  await admin.getByRole("link", { name: "1 link" }).click();
  await expect(listed(admin, "All links")).toHaveText([/poster.*Team Sales · Made by grace/]);
});

test("a deleted account's printed link is brought back", async ({ admin, member, request }) => {
  await makeTeam(admin, "Sales");
  await makeLink(member, { url, alias: "poster" });
  await report(request, "poster", "spam");
  await admin.goto("/app/admin?tab=links");
  await button(admin, "Bring back a short link").click();
  await pick(admin, /^Sales/);
  await answer(admin, "Bring it back", { "Short link": "poster", Destination: "example.com/new" });
  await expect(dialogOf(admin)).toContainText("still has a link");

  await mutate(member, `mutation { accountDelete(password: "${password}") { __typename } }`);
  await member.close();
  await expectRedirects(request, "poster", false);
  await admin.getByRole("textbox", { name: "Short link" }).fill("/poster");
  await expect(dialogOf(admin)).toContainText("was blocked or reported");
  await admin.getByLabel("Give it away all the same").check();
  await expectAccessible(admin);
  await answer(admin, "Bring it back");
  await expect(listed(admin, "All links")).toHaveText([/poster.*Team Sales/]);
  expect(await locationOf(request, "/poster")).toBe("https://example.com/new");
});

test("a domain is reserved and released", async ({ admin }) => {
  const host = "go.example.com";
  await makeTeam(admin, "Sales");
  await mutate(admin, `mutation { domainAdd(host: "${host}") { __typename } }`);
  await makeLink(admin, { url, domain: host });
  await admin.goto("/app/admin?tab=domains");
  await button(admin, `Reserve: ${host}`).click();
  await pick(admin, /^Sales/);
  await expect(dialogOf(admin)).toContainText("Other workspaces have 1 link on it");
  await answer(admin, "Reserve domain");
  await expect(listed(admin, "Domains").last()).toContainText("For the team Sales");
  await button(admin, `Release: ${host}`).click();
  await answer(admin, "Release domain");
  await expect(button(admin, `Reserve: ${host}`)).toBeVisible();
});
