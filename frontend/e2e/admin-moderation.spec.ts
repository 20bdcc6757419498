import { writeFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { answer, expectRedirects, listed, manage, markup, openTab, report, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button, numbered, seedLinks } from "./support/links";
import { expectAccessible, rows, urlField } from "./support/steps";

const firstButton = (page: Page, name: string) => page.getByRole("button", { name: `${name}:` }).first();

test("a reported link is blocked, and its owner sees why and cannot lift it", async ({
  admin,
  member,
  request,
}) => {
  const id = await makeLink(member, { url: "https://bad.example/login", alias: "prize", title: markup });
  await makeLink(member, { url: "https://example.com/" });
  await member.goto("/prize+");
  await member.getByText("Report this link").click();
  await member.getByRole("combobox").selectOption("phishing");
  await member.getByRole("textbox").fill(markup);
  await expectAccessible(member);
  await button(member, "Send report").click();
  await expect(button(member, "Send report")).toHaveCount(0);

  await admin.goto("/app/admin");
  await openTab(admin, "Reports 1");
  const queue = listed(admin, "Reports");
  await expect(queue.getByText(markup)).toHaveCount(2);
  await expect(queue).toContainText("https://bad.example/login");
  await expect(queue.getByRole("link")).toHaveText(["grace"]);
  await expectAccessible(admin);

  await firstButton(admin, "Block link").click();
  await expect(admin.getByLabel("Reason")).toHaveValue("Phishing");
  await answer(admin, "Block link", { Reason: "" });
  await expect(admin.getByLabel("Reason")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(admin);
  await answer(admin, "Block link", { Reason: markup });
  await expect(admin.getByText("No reports are waiting")).toBeVisible();
  await expect(admin.getByRole("heading", { name: "Reports", exact: true })).toBeFocused();
  await expectRedirects(request, "prize", false);

  await member.goto("/app/?status=blocked");
  await expect(rows(member)).toHaveText([/prize.*Blocked/]);
  await member.goto(`/app/links/${id}`);
  await expect(member.getByRole("alert")).toContainText(`Reason: ${markup}`);
  for (const state of ["Off", "On"]) {
    const saved = member.waitForResponse("/graphql");
    await member.getByRole("switch", { name: "Enable prize" }).click();
    await saved;
    await expect(member.getByText(state, { exact: true })).toBeVisible();
    await expect(member.getByText("Blocked", { exact: true })).toBeVisible();
  }
  await expectAccessible(member);
  await expectRedirects(request, "prize", false);

  await admin.goto("/app/admin?tab=links&blocked=yes");
  await expect(listed(admin, "All links")).toContainText(`Blocked by an admin: ${markup}`);
  await firstButton(admin, "Unblock").click();
  await expect(admin.getByText("Nothing matches")).toBeVisible();
  await expectRedirects(request, "prize", true);
});

test("a report keeps the destination that was reported, and can be dismissed", async ({ admin, request }) => {
  const id = await makeLink(admin, { url: "https://bad.example/before", alias: "moved" });
  await report(request, "moved", "other");
  await runGraphql(
    admin,
    `mutation ($id: ID!) { linkUpdate(id: $id, input: { url: "https://example.com/after" }) { __typename } }`,
    { id },
  );

  await admin.goto("/app/admin?tab=reports");
  await expect(listed(admin, "Reports")).toHaveText([/example\.com\/after.*bad\.example\/before/]);
  await expect(button(admin, "Block host: bad.example")).toBeVisible();
  await firstButton(admin, "Dismiss").press("Enter");
  await expect(admin.getByText("No reports are waiting")).toBeVisible();
  await expect(admin.getByRole("heading", { name: "Reports", exact: true })).toBeFocused();
  await expectRedirects(request, "moved", true);
});

test("a blocked host stops old links and new ones until it is unblocked", async ({ admin, request }) => {
  await makeLink(admin, { url: "https://www.bad.example/", alias: "older" });
  await report(request, "older", "malware");
  await admin.goto("/app/admin?tab=reports");
  await firstButton(admin, "Block host").click();
  await answer(admin, "Block host", { Host: "not a host" });
  await expect(admin.getByRole("textbox", { name: "Host" })).toHaveAttribute("aria-invalid", "true");
  await answer(admin, "Block host", { Host: "BAD.example", Reason: markup });
  await expectRedirects(request, "older", false);

  await admin.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Links" }).click();
  await expect(rows(admin)).toContainText("Blocked");
  await urlField(admin).fill("https://bad.example/new");
  await admin.keyboard.press("Enter");
  await expect(admin.getByRole("alert")).toContainText(/block/i);

  await admin.goto("/app/admin?tab=blocklists");
  await expect(listed(admin, "Blocked hosts")).toContainText(`bad.example${markup}`);
  await expectAccessible(admin);
  await button(admin, "Unblock: bad.example").click();
  await answer(admin, "Unblock host");
  await expect(admin.getByText("No blocked hosts")).toBeVisible();
  await expectRedirects(request, "older", true);
});

test("all links are paged, searched and filtered through the address", async ({ admin, member }) => {
  await seedLinks(member, numbered(26));
  await makeLink(admin, { url: "https://example.org/", alias: "own-link" });
  const links = listed(admin, "All links");

  await admin.goto("/app/admin?tab=links");
  await expect(links).toHaveCount(25);
  await button(admin, "Next").click();
  await expect(links).toHaveText([/n2-x/, /n1-x/]);
  await admin.getByLabel("Search all links").fill("own-link");
  await expect(links).toHaveText([/own-link/]);
  await admin.goBack();
  await expect(links).toHaveCount(2);

  await openTab(admin, "Users");
  await manage(admin, "grace", "Block all links");
  await answer(admin, "Block all links", { Reason: "Spam" });
  await admin.getByRole("link", { name: "26 links" }).click();
  await expect(admin.getByText("Owner: grace")).toBeVisible();
  await admin.getByLabel("Show").selectOption("Blocked");
  await expect(links.filter({ hasText: "Spam" })).toHaveCount(25);
  await button(admin, "Next").click();
  await expect(links).toHaveCount(1);
  // Emptying the last page leads back to the first.
  await firstButton(admin, "Unblock").click();
  await expect(links).toHaveCount(25);

  await openTab(admin, "Users");
  await manage(admin, "grace", "Unblock all links");
  await answer(admin, "Unblock all links");
  await expect(admin.getByText("Unblocked the links of grace")).toBeVisible();
  await openTab(admin, "Overview");
  await expect(admin.getByRole("link", { name: "Blocked links 0" })).toBeVisible();
});

test("blocklist files are listed with what they hold", async ({ admin, linnet, browserErrors }, info) => {
  browserErrors.allow(/WebSocket|ERR_CONNECTION_REFUSED/);
  const path = info.outputPath("hosts.txt");
  await writeFile(path, "# A comment\n0.0.0.0 one.example\ntwo.example\n???\n");
  await linnet.restart({ LINNET_BLOCKLIST: path });
  await admin.goto("/app/admin?tab=blocklists");
  await expect(listed(admin, "Blocklist files")).toHaveText([/hosts\.txt2 hosts.*1 line not understood/]);
});

test("a list that fails to load can be tried again", async ({ admin, browserErrors }) => {
  browserErrors.allow(/ERR_FAILED/);
  await admin.goto("/app/admin");
  await expect(admin.getByRole("link", { name: "Users 1" })).toBeVisible();
  await admin.route("/graphql", (route) => route.abort());
  await openTab(admin, "Audit log");
  const auditLog = admin.getByRole("region", { name: "Audit log" });
  await expect(auditLog.getByRole("alert")).toContainText("cannot be reached");
  await admin.unrouteAll();
  await auditLog.getByRole("button", { name: "Try again" }).click();
  await expect(admin.getByText("The audit log is empty")).toBeVisible();
});

test("every tab fits a phone", async ({ admin, request }) => {
  const long = "w".repeat(200);
  await makeLink(admin, { url: `https://example.com/${long}`, alias: "longest", title: long });
  await report(request, "longest", "spam", long);
  await admin.setViewportSize({ width: 360, height: 740 });
  for (const tab of [
    "overview",
    "reports",
    "links",
    "users",
    "invitations",
    "domains",
    "blocklists",
    "record",
  ]) {
    await admin.goto(`/app/admin?tab=${tab}`);
    await expect(admin.getByRole("link", { name: "Reports 1" })).toBeAttached();
    await expect(admin.getByText("Loading")).toHaveCount(0);
    const name = tab === "record" ? "Audit log" : tab;
    await expect(admin.getByRole("navigation", { name: "Admin" }).getByRole("link", { name })).toBeInViewport(
      { ratio: 0.8 },
    );
    expect(await admin.evaluate(() => document.documentElement.scrollWidth), tab).toBeLessThanOrEqual(360);
  }
});
