import { expect } from "@playwright/test";
import { answer, expectRedirects, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button, numbered, seedLinks } from "./support/links";
import { toast } from "./support/list";
import { dialogOf, expectAccessible, mutate, password, rows } from "./support/steps";
import { addMember, makeTeam, makeTeamLink, runInTeam } from "./support/team";

// A name in a sentence stands between marks that isolate its direction.
const [marketing, personal] = ["Marketing", "Personal"].map((name) => `\u2068${name}\u2069`);

test("a new team takes all of its owner's links, and can give them back", async ({ admin, request }) => {
  const team = await makeTeam(admin);
  const links = numbered(1001);
  await seedLinks(admin, links.slice(0, 1000));
  await admin.goto(`/app/w/${team}/`);
  const offer = button(admin, "Move your personal links here");
  await expect(offer).toBeVisible();
  await mutate(admin, 'mutation { linkTrash(id: "1") { __typename } }');
  await seedLinks(admin, links.slice(1000));
  await makeLink(admin, { url: "https://example.com/late" });
  await offer.click();
  await expect(dialogOf(admin)).toContainText("1,001 links");
  await expectAccessible(admin);
  await button(admin, "Move all links").dblclick();
  await expect(toast(admin, `Moved 1,002 links to ${marketing}`)).toBeVisible();
  await expect(rows(admin).first()).toContainText("example.com/late");
  await expectRedirects(request, "n1001-x", true);

  await admin.goto(`/app/w/${team}/settings?tab=workspace`);
  await button(admin, "Move all links").click();
  await expect(dialogOf(admin)).toContainText("Only you will have access");
  await button(admin, "Move").dblclick();
  await expect(toast(admin, `Moved 1,002 links to ${personal}`)).toBeVisible();
  await admin.getByRole("link", { name: "Links", exact: true }).click();
  await expect(offer).toBeVisible();
});

test("a team whose links are all in the trash offers to move them before it goes", async ({ admin }) => {
  const team = await makeTeam(admin);
  await makeTeamLink(admin, team, "poster");
  await runInTeam(admin, team, 'mutation { linkTrash(id: "1") { __typename } }');
  await admin.goto(`/app/w/${team}/links/1`);
  await button(admin, "Delete for good").click();
  await expect(dialogOf(admin)).toContainText("Only this team can reuse its codes");

  await admin.goto(`/app/w/${team}/settings?tab=workspace`);
  await button(admin, "Delete team").click();
  await expect(dialogOf(admin)).toContainText("1 link in the trash will be deleted");
  await answer(admin, "Move links");
  await expect(dialogOf(admin)).not.toContainText("in the trash will be deleted");
  await answer(admin, "Delete for good", { name: "Marketing" });
  await expect(toast(admin, `Deleted the team ${marketing}`)).toBeVisible();
  await admin.goto("/app/?status=trashed");
  await expect(rows(admin)).toContainText(["poster"]);
  await expect(admin.getByText("Deleted the team")).toHaveCount(0);
});

test("somebody who leaves a team is told so", async ({ admin, member }) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "EDITOR");
  await member.goto(`/app/w/${team}/settings?tab=workspace`);
  await button(member, "Leave team").click();
  await expect(button(member, "Leave")).toBeEnabled();
  await answer(member, "Leave");
  await expect(toast(member, `You left ${marketing}`)).toBeVisible();
  await expect(member).toHaveURL("/app/");
});

test("deleting the account at a team's address concerns the personal links", async ({
  admin,
  member,
  request,
  linnet,
  browserErrors,
}) => {
  browserErrors.allow(/WebSocket|401/);
  const [empty, sales] = [await makeTeam(admin), await makeTeam(admin, "Sales")];
  for (const team of [empty, sales]) await addMember(admin, team, member, "EDITOR");
  await makeLink(member, { url: "https://example.com/", alias: "poster" });
  for (const page of [admin, member]) await page.goto("about:blank");
  await linnet.restart({ LINNET_DELETE_ACCOUNTS_WITH_LINKS: "off" });

  await member.goto(`/app/w/${empty}/settings`);
  await button(member, "Delete account").click();
  await member.getByLabel("Your personal links").selectOption("I have none");
  await answer(member, "Delete for good", { "Your password": password });
  await expect(member.getByRole("alert")).toContainText("does not delete an account that has links");
  await member.getByLabel("Your personal links").selectOption("Hand them over to Sales");
  await answer(member, "Hand over and delete");
  await expect(member).toHaveURL(/sign-in/);
  await admin.goto(`/app/w/${sales}/`);
  await expect(rows(admin)).toContainText(["poster"]);
  await expectRedirects(request, "poster", true);
});
