import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { answer, markup, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button, locationOf } from "./support/links";
import { chooseFromRowMenu } from "./support/list";
import { holdAnswer } from "./support/routes";
import {
  connection,
  expectAccessible,
  rows,
  shorten,
  signOut,
  submitCredentials,
  urlField,
} from "./support/steps";
import { addMember, makeTeam, makeTeamLink, runInTeam } from "./support/team";

const switcher = (page: Page) => page.getByRole("button", { name: /^Workspace: / });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function switchTo(page: Page, name: string) {
  await switcher(page).click();
  await page.getByRole("navigation", { name: "Workspaces" }).getByRole("link", { name }).click();
  await expect(switcher(page)).toHaveText(name);
}

test("someone alone sees only the way to create a workspace, and then a switcher", async ({
  admin: page,
}) => {
  await expect(heading(page)).toHaveText("Shorten a link");
  await expect(switcher(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Account menu" }).click();
  await button(page, "Create a workspace").click();
  await answer(page, "Create workspace", { Name: " " });
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveAttribute("aria-invalid", "true");
  await page.getByRole("textbox", { name: "Name" }).fill(markup);
  await button(page, "Create workspace").dblclick();

  await expect(page).toHaveURL(/\/app\/w\/\d+\/$/);
  await expect(heading(page)).toHaveText(`Shorten a link in ${markup}`);
  await expect(page).toHaveTitle(`Links · ${markup} · Linnet`);
  const choices = page.getByRole("navigation", { name: "Workspaces" }).getByRole("link");
  await page.keyboard.press("w");
  await expect(choices).toHaveCount(2);
  await expect(choices.last()).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("Shorten a link in your personal workspace");
  await expect(page).toHaveTitle("Links · Linnet");

  await page.keyboard.press("ControlOrMeta+K");
  await page.keyboard.type("switch");
  await page.getByRole("option", { name: markup }).click();
  await expect(switcher(page)).toHaveText(markup);
  await page.goBack();
  await expect(switcher(page)).toHaveText("Personal");
});

test("two tabs work in two workspaces, and nothing passes between them", async ({ admin: page, context }) => {
  const id = await makeTeam(page);
  const team = await context.newPage();
  await team.goto(`/app/w/${id}/`);
  await shorten(team, "https://example.com/ours");
  await shorten(page, "https://example.com/mine");
  await expect(rows(team)).toHaveText([/ours/]);
  await expect(rows(page)).toHaveText([/mine/]);

  await team.getByRole("link", { name: "Import" }).click();
  await team.getByLabel("List of URLs").fill("https://example.com/imported");
  await team.getByRole("button", { name: /^Preview/ }).click();
  await team.getByRole("button", { name: /^Import 1/ }).click();
  await team.getByRole("link", { name: "See your links" }).click();
  await expect(rows(team)).toHaveText([/imported/, /ours/]);

  await button(team, "Export").click();
  const download = team.waitForEvent("download");
  await team.getByRole("link", { name: "Download" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toContain("example.com/ours");
  expect(csv).not.toContain("example.com/mine");

  await button(team, "Bookmarklet").click();
  const bookmarklet = team.getByRole("link", { name: "Shorten in Marketing" });
  await expect(bookmarklet).toHaveAttribute("href", new RegExp(`/app/w/${id}/\\?`));

  await team.goto(`/app/w/${id}/explorer`);
  await team.getByLabel("Query", { exact: true }).fill("{ workspace { name } }");
  await team.getByRole("button", { name: /^Run/ }).click();
  await expect(team.getByRole("main")).toContainText('"Marketing"');

  await makeTeamLink(page, id, "poster");
  await team.goto(`/app/w/${id}/`);
  await chooseFromRowMenu(team, "poster", "Move to trash");
  await expect(button(team, "Undo")).toBeVisible();
  await urlField(team).fill("https://example.com/draft");
  await switchTo(team, "Personal");
  await expect(rows(team)).toHaveText([/mine/]);
  await expect(urlField(team)).toHaveValue("");
  await expect(button(team, "Undo")).toHaveCount(0);
  await switchTo(team, "Marketing");
  await expect(urlField(team)).toHaveValue("https://example.com/draft");
});

test("a colleague's page opens through sign-in, and a plain sign-in leads to the team", async ({
  admin,
  member,
}) => {
  const id = await makeTeam(admin);
  await addMember(admin, id, member, "EDITOR");
  await makeTeamLink(admin, id, "poster");
  await signOut(member);
  await submitCredentials(member, "grace");
  await expect(member).toHaveURL(`/app/w/${id}/`);

  await signOut(member);
  await expect(heading(member)).toHaveText("Sign in");
  await member.goto(`/app/w/${id}/links/1?tab=history`);
  await submitCredentials(member, "grace");
  await expect(member).toHaveURL(`/app/w/${id}/links/1?tab=history`);
  await expect(member.getByRole("region", { name: "History" })).toContainText("by ada");

  await member.goto("/app/share?url=https://example.com/shared");
  await expect(urlField(member)).toHaveValue("https://example.com/shared");
  await expect(member).toHaveURL(`/app/w/${id}/`);

  // The next person at this browser is not in the team.
  await signOut(member);
  await member.getByRole("link", { name: /Create/ }).click();
  await expect(heading(member)).not.toHaveText("Sign in");
  await submitCredentials(member, "linus");
  await expect(member).toHaveURL("/app/");
  await expect(member.getByText("No links yet")).toBeVisible();
});

test("an old address opens the personal workspace, and follows a link that has moved", async ({
  admin: page,
}) => {
  const linkId = await makeLink(page, { url: "https://example.com/", alias: "poster" });
  const id = await makeTeam(page);
  await page.goto(`/app/w/${id}/`);
  await expect(switcher(page)).toHaveText("Marketing");
  await page.goto(`/app/links/${linkId}?tab=history`);
  await expect(heading(page)).toHaveText("poster");
  await expect(switcher(page)).toHaveText("Personal");

  await runGraphql(page, `mutation { linksMove(ids: ["${linkId}"], toWorkspaceId: "${id}") { __typename } }`);
  await page.reload();
  await expect(heading(page)).toHaveText("This link is in Marketing");
  await page.getByRole("link", { name: "Open it there" }).click();
  await expect(page).toHaveURL(`/app/w/${id}/links/${linkId}?tab=history`);
  const newest = page.getByRole("region", { name: "History" }).getByRole("listitem").first();
  await expect(newest).toContainText("Moved from another workspace");
  await expect(newest).toContainText("Marketing");

  await page.goto(`/app/w/${id}/links/999`);
  await expect(heading(page)).toHaveText("Link not found");
});

test("a team's links show who made them, filter by that, and count live", async ({
  admin,
  member,
  request,
}) => {
  const id = await makeTeam(admin);
  await addMember(admin, id, member, "EDITOR");
  await makeTeamLink(admin, id, "poster");
  await makeTeamLink(member, id, "flyer");
  await member.goto(`/app/w/${id}/`);
  await expect(rows(member)).toHaveText([/by grace/, /by ada/]);
  await expect(connection(member)).toHaveText("Live");
  await locationOf(request, "/poster");
  await expect(rows(member).last()).toContainText("1 click");

  await button(member, "Filter").click();
  await member.getByLabel("Made by").selectOption("ada");
  await expect(rows(member)).toHaveText([/poster/]);
  await expectAccessible(member);
  await member.reload();
  await expect(button(member, "Remove filter Made by ada")).toBeVisible();
  await expect(rows(member)).toHaveText([/poster/]);

  await button(member, "Export").click();
  const download = member.waitForEvent("download");
  await member.getByRole("link", { name: "Download" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toContain("poster");
  expect(csv).not.toContain("flyer");
});

test("the form starts from the workspace's defaults, and offers only its domains", async ({
  admin: page,
}) => {
  const id = await makeTeam(page);
  await runGraphql(page, `mutation { domainAdd(host: "go.example.com") { __typename } }`);
  await runGraphql(
    page,
    `mutation { domainReserve(host: "go.example.com", workspaceId: "${id}") { __typename } }`,
  );
  const input = `{ domain: "go.example.com", forwardQuery: true }`;
  await runInTeam(page, id, `mutation { workspaceDefaultsSet(input: ${input}) { __typename } }`);

  await page.reload();
  await button(page, "Options").click();
  await expect(page.getByLabel("Title")).toBeVisible();
  await expect(page.getByLabel("Domain")).toHaveCount(0);

  // The first link is sent before the defaults have arrived.
  const release = await holdAnswer(page, "FormDefaults");
  await page.goto(`/app/w/${id}/`);
  await urlField(page).fill("https://example.com/first");
  await page.keyboard.press("Enter");
  release();
  await expect(urlField(page)).toHaveValue("");
  await expect(rows(page)).toHaveCount(1);

  await button(page, "Options").click();
  await expect(page.getByLabel("Domain")).toHaveValue("go.example.com");
  await page.getByLabel("Domain").selectOption({ index: 0 });
  await page.getByLabel("Forward the visitor’s query").uncheck();
  await shorten(page, "https://example.com/second");
  expect(await runInTeam(page, id, "{ links { nodes { domain forwardQuery } } }")).toEqual({
    links: {
      nodes: [
        { domain: expect.stringContaining("127.0.0.1"), forwardQuery: false },
        { domain: "go.example.com", forwardQuery: true },
      ],
    },
  });
});

test("another workspace opens on the same section", async ({ admin: page }) => {
  const id = await makeTeam(page);
  await page.goto("/app/health");
  await switchTo(page, "Marketing");
  await expect(page).toHaveURL(`/app/w/${id}/health`);
});
