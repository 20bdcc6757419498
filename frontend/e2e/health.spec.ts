import { expect, type Page } from "@playwright/test";
import { listed, markup, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button, locationOf } from "./support/links";
import { listenOnLoopback } from "./support/loopback";
import { expectAccessible, rows } from "./support/steps";
import { addMember, makeTeam, runInTeam } from "./support/team";

const check = (id: string) => `mutation { linkCheck(id: "${id}") { userErrors { message } } }`;
const openHealth = (page: Page) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Health" }).click();

test("a broken link is ranked, falls back and is mended, and a move is followed", async ({
  admin: page,
  member,
  linnet,
  request,
  browserErrors,
}) => {
  await member.goto("/app/health");
  await expect(member.getByText("An admin can turn it on.")).toBeVisible();
  await openHealth(page);
  await expect(page.getByRole("link", { name: "Set up fetching" })).toBeVisible();

  const dead = new Set(["/menu", "/poster", "/team"]);
  const site = await listenOnLoopback(({ url = "", headers }, response) => {
    if (url === "/old") response.writeHead(301, { Location: "/new" }).end();
    else response.writeHead(dead.has(url) && !headers.host?.startsWith("localhost") ? 404 : 200).end();
  });
  const origin = `http://127.0.0.1:${site.port}`;
  browserErrors.allow(/WebSocket|ERR_CONNECTION/);
  await linnet.restart({ LINNET_FETCH: "on", LINNET_OUTBOUND_ALLOW: "127.0.0.0/8" });
  await page.reload();
  await expect(page.getByText("Nothing has been checked yet")).toBeVisible();

  const menu = await makeLink(page, { url: `${origin}/menu`, alias: "menu", title: markup });
  const poster = await makeLink(page, { url: `${origin}/poster`, alias: "poster" });
  const moved = await makeLink(page, { url: `${origin}/old`, alias: "moved" });
  for (const path of ["/menu", "/menu", "/poster"]) await locationOf(request, path);
  for (const id of [moved, menu, poster]) await runGraphql(page, check(id));
  const broken = listed(page, "Broken links");
  await expect(broken).toHaveCount(2);
  await expect(async () => {
    await page.reload();
    expect(await broken.first().textContent()).toContain("2 clicks this week now end in a 404");
  }).toPass();
  await expect(broken.first()).toContainText(markup);
  await expectAccessible(page);

  await button(page, "Follow the move").dblclick();
  await expect(listed(page, "Moved destinations")).toHaveCount(0);
  expect(await locationOf(request, "/moved")).toBe(`${origin}/new`);
  await button(page, "Undo").click();
  await expect.poll(() => locationOf(request, "/moved")).toBe(`${origin}/old`);

  await page.getByRole("link", { name: "Show in the list" }).click();
  await expect(rows(page)).toHaveText([/poster.*Broken/, /menu.*Broken/]);
  await openHealth(page);
  await broken.first().getByRole("link", { name: "Edit" }).click();
  await page.getByRole("button", { name: /^Access/ }).click();
  await page.getByRole("checkbox", { name: "Use the fallback while" }).check();
  await page.getByRole("button", { name: /^Save/ }).click();
  await expect(page.getByText("needs a fallback destination")).toBeVisible();
  await page.getByLabel("Fallback destination").fill(`${origin}/spare`);
  await page.getByRole("button", { name: /^Save/ }).click();
  const health = page.getByRole("region", { name: "Health" });
  await expect(health).toContainText("/spare until it works again");
  expect(await locationOf(request, "/menu")).toBe(`${origin}/spare`);
  await expectAccessible(page);
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText(`${origin}/spare`);
  await page.getByLabel("Destination", { exact: true }).fill(`${origin}/other`);
  await expect(preview).toContainText(`${origin}/other`);
  await page.getByLabel("Destination", { exact: true }).fill(`${origin}/menu`);
  await page.getByRole("switch").click();
  await expect(health).not.toContainText("Visitors go to");
  await expect(button(page, "Check now")).toBeHidden();
  await page.getByRole("switch").click();
  dead.delete("/menu");
  await button(page, "Check now").click();
  await expect(health).toContainText("The destination works");
  expect(await locationOf(request, "/menu")).toBe(`${origin}/menu`);

  await openHealth(page);
  await button(page, "Find and replace").click();
  await expect(page.getByLabel("Find", { exact: true })).toHaveValue("127.0.0.1");
  await expect(button(page, "Replace")).toBeDisabled();
  await page.getByLabel("Replace with").fill("localhost");
  await expect(button(page, "Replace in 1 link")).toBeEnabled();
  await button(page, "Replace in 1 link").click();
  await expect(page.getByText("No broken links")).toBeVisible();

  const team = await makeTeam(page);
  await addMember(page, team, member, "VIEWER");
  const create = `mutation { linkCreate(input: { url: "${origin}/team" }) { link { id } } }`;
  const { linkCreate } = await runInTeam<{ linkCreate: { link: { id: string } } }>(page, team, create);
  await runInTeam(page, team, check(linkCreate.link.id));
  await member.goto(`/app/w/${team}/health`);
  await expect(listed(member, "Broken links")).toHaveCount(1);
  await expect(member.getByRole("main").getByRole("button")).toHaveCount(0);

  await linnet.restart({ LINNET_FETCH: "off" });
  await page.reload();
  await expect(page.getByText("This server does not check destinations")).toBeVisible();
  await expect(page.getByRole("term")).toHaveCount(0);
  await site.close();
});
