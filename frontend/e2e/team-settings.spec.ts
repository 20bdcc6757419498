import { expect } from "@playwright/test";
import { answer, expectRedirects, listed, test } from "./support/admin";
import { runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { dialogOf, expectAccessible, rows } from "./support/steps";
import { addMember, makeTeam, makeTeamLink } from "./support/team";

test("somebody who works alone gets defaults only with a second domain", async ({ admin }) => {
  await admin.goto("/app/settings");
  const tabs = admin.getByRole("navigation", { name: "Settings" }).getByRole("link");
  const sections = admin.getByRole("heading", { level: 2 });
  await expect(tabs).toHaveText([
    "Account",
    "Security",
    "API tokens",
    "Connect a tool",
    "Webhooks",
    "Tags",
    "Reports",
    "Import, export",
  ]);
  await expect(sections).toHaveText(["Profile", "Storage", "Delete account"]);
  await runGraphql(admin, 'mutation { domainAdd(host: "go.example.com") { domain { host } } }');
  await admin.reload();
  await expect(sections).toContainText(["Defaults for new links"]);
});

test("an owner renames the team, and sets its defaults and its domain", async ({ admin, member }) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "OWNER");
  await runGraphql(
    admin,
    `mutation {
      domainAdd(host: "go.example.com") { domain { host } }
      domainReserve(host: "go.example.com", workspaceId: ${team}) { domain { host } }
    }`,
  );
  await member.goto(`/app/w/${team}/settings?tab=workspace`);
  await member.getByLabel("Team name").fill(" ");
  await button(member, "Rename").click();
  await expect(member.getByLabel("Team name")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(member);
  await member.getByLabel("Team name").fill("Brand");
  await button(member, "Rename").click();
  await expect(member.getByText("These settings belong to the team Brand")).toBeVisible();

  const domain = member.getByRole("combobox", { name: "Domain" });
  await domain.selectOption("go.example.com");
  await member.getByLabel("Forward the visitor’s query").check();
  await button(member, "Save defaults").click();
  await expect(member.getByText("Saved", { exact: true })).toBeVisible();
  await button(member, "Destinations: go.example.com").click();
  await answer(member, "Save", { Root: "https://example.com/home" });
  await expect(listed(member, "Domains")).toContainText(["Root: https://example.com/home"]);
  await member.reload();
  await expect(domain).toHaveValue("go.example.com");
  await expect(member.getByLabel("Forward the visitor’s query")).toBeChecked();
});

test("deleting a team takes its name, and asks again if it has more links", async ({ admin, request }) => {
  const team = await makeTeam(admin);
  await makeTeamLink(admin, team, "poster");
  await admin.goto(`/app/w/${team}/settings?tab=workspace`);
  await button(admin, "Delete team").click();
  const dialog = dialogOf(admin);
  await expect(dialog).toContainText("1 link will stop working");
  await answer(admin, "Delete for good", { name: "Sales" });
  await expect(dialog.getByRole("textbox")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(admin);
  await expect(button(admin, "Delete for good")).toBeEnabled();

  await makeTeamLink(admin, team, "flyer");
  await answer(admin, "Delete for good", { name: "Marketing" });
  await expect(dialog).toContainText("nothing was deleted");
  await expect(dialog).toContainText("2 links will stop working");
  await expectRedirects(request, "flyer", true);
  await answer(admin, "Delete for good");
  await expect(admin).toHaveURL("/app/");
  await expectRedirects(request, "flyer", false);
});

test("a team's links can be moved before it is deleted", async ({ admin, request }) => {
  const team = await makeTeam(admin);
  await makeTeamLink(admin, team, "poster");
  await admin.goto(`/app/w/${team}/settings?tab=workspace`);
  await button(admin, "Delete team").click();
  await button(admin, "Move links").dblclick();
  await expect(dialogOf(admin)).toContainText(/Moved 1 link to .Personal.*none will stop working/);
  await expect(admin.getByLabel("The team’s name")).toBeFocused();
  await answer(admin, "Delete for good", { name: "Marketing" });
  await expect(rows(admin)).toContainText(["poster"]);
  await expectRedirects(request, "poster", true);
});
