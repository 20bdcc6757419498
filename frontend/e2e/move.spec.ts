import { expect } from "@playwright/test";
import { answer, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button, locationOf, numbered, openLinkTab, seedLinks } from "./support/links";
import { box, chooseFromRowMenu, toast } from "./support/list";
import { dialogOf, expectAccessible, password, rows } from "./support/steps";
import { addMember, makeTeam } from "./support/team";

const moveAction = "Move to workspace…";

test("an owner moves links from a row, a selection and a link's page", async ({ admin: page, request }) => {
  await seedLinks(page, numbered(4));
  await page.reload();
  await button(page, "Actions for n1-x").click();
  await expect(page.getByRole("menuitem", { name: "Duplicate" })).toBeVisible();
  await expect(page.getByRole("menuitem", { name: moveAction })).toHaveCount(0);

  const team = await makeTeam(page, "Press office");
  await page.reload();
  await chooseFromRowMenu(page, "n1-x", moveAction);
  await expect(page.getByLabel("Move to", { exact: true })).toHaveValue(team);
  await expectAccessible(page);
  await button(page, "Move").dblclick();
  await expect(toast(page, "n1-x moved to Press office")).toBeVisible();
  await expect(rows(page)).toHaveCount(3);

  await box(page, "n2-x").check();
  await box(page, "n3-x").check();
  await button(page, moveAction).click();
  await answer(page, "Move");
  await expect(toast(page, "2 links moved to Press office")).toBeVisible();
  await expect(rows(page)).toHaveCount(1);

  await chooseFromRowMenu(page, "n4-x", "Edit");
  await button(page, moveAction).click();
  await answer(page, "Move");
  await expect(page).toHaveURL(new RegExp(`/app/w/${team}/links/4$`));
  await expect(toast(page, "n4-x moved to Press office")).toBeVisible();
  await openLinkTab(page, "History");
  await expect(page.getByRole("listitem").filter({ hasText: "Moved" })).toContainText("Press office");

  await page.goto(`/app/w/${team}/`);
  await expect(rows(page)).toHaveCount(4);
  expect(await locationOf(request, "/n1-x")).toBe("https://example.com/0");
});

test("a link that another tab has moved is reported in the dialog", async ({ admin: page }) => {
  const id = await makeLink(page, { url: "https://example.com/", alias: "poster" });
  const to = await makeTeam(page, "Press office");
  await page.reload();
  await chooseFromRowMenu(page, "poster", moveAction);
  const move = "mutation ($id: ID!, $to: ID!) { linksMove(ids: [$id], toWorkspaceId: $to) { __typename } }";
  await runGraphql(page, move, { id, to });
  await answer(page, "Move");
  await expect(page.getByRole("alert")).toHaveText("There is no such link.");
});

test("someone who deletes their account hands their links over", async ({
  admin,
  member,
  request,
  browserErrors,
}) => {
  browserErrors.allow(/WebSocket|401/);
  const team = await makeTeam(admin, "Press office");
  await addMember(admin, team, member, "EDITOR");
  await makeLink(member, { url: "https://example.com/", alias: "poster" });

  await test.step("the only owner of a team is told why not", async () => {
    await admin.goto("/app/settings");
    await button(admin, "Delete account").click();
    await admin.getByLabel("Your personal links").selectOption("Delete them");
    await runGraphql(admin, `mutation { userSetAdmin(id: "2", admin: true) { __typename } }`);
    await answer(admin, "Delete for good", { "Your password": password });
    await expect(admin.getByRole("alert")).toContainText(/only owner.*Press office/);
  });

  await member.goto("/app/settings");
  await button(member, "Delete account").click();
  await answer(member, "Delete for good", { "Your password": password });
  await expect(member.getByLabel("Your personal links")).toBeFocused();
  await member.getByLabel("Your personal links").selectOption("Hand them over to Press office");
  await expectAccessible(member);
  await answer(member, "Hand over and delete");
  await expect(member).toHaveURL(/\/app\/sign-(in|up)/);
  expect(await locationOf(request, "/poster")).toBe("https://example.com/");

  await admin.goto(`/app/w/${team}/`);
  await expect(rows(admin)).toContainText(["grace"]);
});

test("the form explains that the operator forbids deleting an account with links", async ({
  admin: page,
  linnet,
}) => {
  await makeLink(page, { url: "https://example.com/" });
  await page.goto("about:blank");
  await linnet.stop();
  await linnet.start({ LINNET_DELETE_ACCOUNTS_WITH_LINKS: "off" });
  await page.goto("/app/settings");
  await button(page, "Delete account").click();
  await expect(dialogOf(page)).toContainText("does not delete an account that has links");
  await answer(page, "Delete for good", { "Your password": password });
  await expect(page.getByRole("alert")).toContainText("does not delete an account that has links");
});
