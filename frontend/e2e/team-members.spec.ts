import { expect, type Page } from "@playwright/test";
import { answer, listed, markup, takeLink, test } from "./support/admin";
import { button } from "./support/links";
import { dialogOf, expectAccessible, submitCredentials } from "./support/steps";
import { addMember, invite, makeTeam, makeToken } from "./support/team";

const affected = (page: Page, name: string) => page.getByRole("list", { name }).getByRole("listitem");
const tabs = (page: Page) => page.getByRole("navigation", { name: "Settings" }).getByRole("link");

test("a newcomer is invited, joins, is demoted and is removed", async ({ admin, guest, request }) => {
  await admin.getByRole("button", { name: "Account menu" }).click();
  await button(admin, "Create a workspace").click();
  await answer(admin, "Create workspace", { Name: markup });
  await expect(admin).toHaveURL(/\/app\/w\/\d+\/$/);
  const team = String(admin.url().split("/").at(-2));
  await admin.goto(`/app/w/${team}/settings?tab=members`);
  await button(admin, "New invitation").click();
  await admin.getByLabel("Note").fill(markup);
  await expectAccessible(admin);
  await button(admin, "Make link").dblclick();
  await expect(admin.getByText("no account yet can make one")).toBeVisible();
  const link = await takeLink(admin);
  await expect(listed(admin, "Invitations")).toContainText([markup]);
  await expectAccessible(admin);

  await guest.goto(link);
  await expect(guest.getByRole("heading", { level: 1 })).toContainText(markup);
  await expect(guest.getByText("ada invites you to this team as an editor.")).toBeVisible();
  await expectAccessible(guest);
  await submitCredentials(guest, "grace");
  await expect(guest).toHaveURL(`/app/w/${team}/`);
  await expect(guest.getByText("No links yet")).toBeVisible();
  const token = await makeToken(guest, team, "Deploy", "WRITE");
  await makeToken(guest, team, "Newsletter", "CREATE");
  const headers = { Authorization: `Bearer ${token}` };
  const shorten = async () =>
    (await request.post("/api/links", { headers, data: { url: "https://example.com/" } })).status();
  expect(await shorten()).toBe(201);

  await admin.reload();
  await expect(admin.getByText("No open invitations.")).toBeVisible();
  await button(admin, "Change role: grace").click();
  await admin.getByRole("radio", { name: "Viewer" }).check();
  await expect(affected(admin, "Tokens that will become read-only")).toHaveText([/Deploy.*Last used/]);
  await expect(affected(admin, "Tokens that will stop working")).toHaveText([/Newsletter.*Never used/]);
  await expectAccessible(admin);
  await answer(admin, "Change role");
  await expect(listed(admin, "Members")).toContainText([/ada.*Owner/, /grace.*Viewer/]);
  await expect.poll(shorten).toBe(403);

  await button(admin, "Remove: grace").click();
  const stopping = affected(admin, "Tokens that will stop working");
  await expect(stopping).toContainText(["Newsletter", "Deploy"]);
  await makeToken(guest, team, "Late", "READ");
  await guest.goto("about:blank");
  await answer(admin, "Remove");
  await expect(admin.getByRole("alert")).toContainText("more than was shown");
  await expect(stopping).toContainText(["Late", "Newsletter", "Deploy"]);
  await answer(admin, "Remove");
  await expect(listed(admin, "Members")).toHaveCount(1);
  await expect(admin.getByRole("heading", { name: "Members" })).toBeFocused();
  await expect.poll(shorten).toBe(401);

  await tabs(admin).getByText("Audit log").click();
  await expect(listed(admin, "Audit log").first()).toContainText(/Removed.*grace/);
  await expectAccessible(admin);
});

test("the last owner is told to hand over, and can leave after that", async ({ admin, member }) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "EDITOR");
  await invite(admin, team, "VIEWER", "For Alan");
  await makeToken(admin, team, "Reports", "READ");
  await admin.goto(`/app/w/${team}/settings?tab=members`);
  await button(admin, "Leave").click();
  await expect(dialogOf(admin)).toContainText("First make somebody else an owner");
  await expect(dialogOf(admin).getByRole("button", { name: "Leave" })).toHaveCount(0);
  await expectAccessible(admin);
  await answer(admin, "Cancel");

  await button(admin, "Change role: grace").click();
  await admin.getByRole("radio", { name: "Owner" }).check();
  await answer(admin, "Change role");
  await button(admin, "Leave").click();
  await expect(affected(admin, "Tokens that will stop working")).toContainText(["Reports"]);
  await expect(affected(admin, "Invitations that will stop working")).toContainText(["For Alan"]);
  await dialogOf(admin).getByRole("button", { name: "Leave" }).dblclick();
  await expect(admin).toHaveURL("/app/");

  await member.goto(`/app/w/${team}/settings?tab=members`);
  await expect(listed(member, "Members")).toHaveText([/grace.*Owner/]);
  await expect(member.getByText("No open invitations.")).toBeVisible();
});

test("an owner who steps down loses the owner's controls at once", async ({ admin, member }) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "OWNER");
  await admin.goto(`/app/w/${team}/settings?tab=members`);
  await button(admin, "Change role: ada").click();
  await admin.getByRole("radio", { name: "Editor" }).check();
  await answer(admin, "Change role");
  await expect(listed(admin, "Members")).toContainText([/ada.*Editor/, /grace.*Owner/]);
  await expect(admin.getByRole("main").getByRole("button")).toHaveText(["Leave"]);
  await expect(admin.getByRole("alert")).toHaveCount(0);
});

test("a viewer is offered only what they can use, and an owner revokes their token", async ({
  admin,
  member,
}) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "VIEWER");
  await member.goto("/app/settings");
  await expect(member.getByRole("region", { name: "Profile" })).toContainText(/grace.*Member/);
  await expect(listed(member, "Your workspaces")).toHaveText([/Only you/, /Marketing.*Viewer/]);
  await member.getByRole("link", { name: "Settings: Marketing" }).click();
  await expect(tabs(member)).toHaveText([
    "Your account",
    "Security",
    "Team",
    "Members",
    "API tokens",
    "Connect a tool",
    "Reports",
    "Export",
  ]);
  await expect(member.getByRole("heading", { level: 2 })).toHaveText(["Storage", "Leave team"]);
  await expect(member.getByText("the storage of the team’s oldest owner, ada.")).toBeVisible();
  await tabs(member).getByText("API tokens").click();
  await expect(member.getByText("Your tokens for Marketing")).toBeVisible();
  await button(member, "New token").click();
  await expect(member.getByRole("checkbox")).toHaveCount(0);
  await answer(member, "Create token", { Name: "Dashboard" });
  await button(member, "Done").click();
  await expect(listed(member, "API tokens")).toContainText([/Dashboard.*Read/]);

  await admin.goto(`/app/w/${team}/settings?tab=tokens`);
  await expect(listed(admin, "Other members’ tokens")).toContainText([/Dashboard.*by grace/]);
  await expectAccessible(admin);
  await button(admin, "Revoke Dashboard of grace").click();
  await answer(admin, "Revoke");
  await expect(admin.getByText("Nobody else has a token.")).toBeVisible();
});
