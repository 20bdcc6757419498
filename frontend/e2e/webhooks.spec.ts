import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { expect, type Page } from "@playwright/test";
import { test as base, listed, markup } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button } from "./support/links";
import { listenOnLoopback } from "./support/loopback";
import { dialogOf, expectAccessible } from "./support/steps";
import { addMember, makeTeam, runInTeam } from "./support/team";

type Received = { body: string; signedWith: (secret: string) => boolean };
type Receiver = { url: string; status: number; requests: Received[] };

const test = base.extend<{ receiver: Receiver }>({
  async linnet({ linnet }, provide) {
    await linnet.restart({ LINNET_OUTBOUND_ALLOW: "127.0.0.0/8" });
    await provide(linnet);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  async receiver({}, provide) {
    const receiver: Receiver = { url: "", status: 200, requests: [] };
    const server = await listenOnLoopback(async (request, response) => {
      const { headers } = request;
      const body = await text(request);
      const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
      function signedWith(secret: string) {
        const key = Buffer.from(secret.replace("whsec_", ""), "base64");
        const signature = createHmac("sha256", key).update(signed).digest("base64");
        return String(headers["webhook-signature"]).includes(signature);
      }
      receiver.requests.push({ body, signedWith });
      response.writeHead(receiver.status).end();
    });
    receiver.url = `http://127.0.0.1:${server.port}/services/s3cret`;
    await provide(receiver);
    await server.close();
  },
});

const deliveries = (page: Page) => listed(page, "Deliveries");
const stopped = (page: Page) => page.getByRole("region", { name: "Stopped webhooks" });

async function takeSecret(page: Page) {
  const secret = await page.getByRole("figure", { name: "Secret" }).locator("pre").innerText();
  await page.keyboard.press("Escape");
  await button(page, "Done").click();
  return secret;
}

test("a webhook is made, tested, repaired, rotated and deleted", async ({ admin: page, receiver }) => {
  await page.keyboard.press("ControlOrMeta+K");
  await dialogOf(page).getByRole("combobox").fill("webhooks");
  await page.getByRole("option", { name: "Webhooks", exact: true }).click();
  await expect(page.getByText("Hear about your links")).toBeVisible();
  await expectAccessible(page);

  await button(page, "New webhook").press("Enter");
  await expect(page.getByLabel("Address")).toBeFocused();
  await page.keyboard.type("ftp://127.0.0.1/");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Address")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Address").fill(receiver.url);
  await page.getByLabel("Description").fill(markup);
  await page.getByRole("radio", { name: "Chosen types" }).check();
  await button(page, "Create webhook").click();
  await expect(page.getByText("Choose at least one type.")).toBeVisible();
  await page.getByRole("checkbox", { name: "link.created" }).check();
  await expectAccessible(page);
  await button(page, "Create webhook").dblclick();
  const secret = await takeSecret(page);
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();

  await button(page, "Send a test").dblclick();
  await expect(page.getByText("The test was delivered: HTTP 200")).toBeVisible();
  await expect(deliveries(page)).toContainText([/webhook.test.*Delivered/]);
  expect(receiver.requests.map(({ signedWith }) => signedWith(secret))).toEqual([true]);

  await test.step("a failing delivery shows, and then its recovery", async () => {
    receiver.status = 500;
    await button(page, "Send a test").click();
    await expect(page.getByRole("alert")).toContainText("The test failed: HTTP 500");
    await makeLink(page, { url: "https://example.com/", alias: "launch" });
    await expect(deliveries(page).first()).toContainText(/link.created.*Pending.*HTTP 500/);
    await button(page, "Details").first().click();
    await expect(page.getByRole("figure", { name: "Body sent" })).toContainText("launch");
    await expectAccessible(page);
    receiver.status = 204;
    await button(page, "Replay").first().click();
    await expect(deliveries(page).first()).toContainText(/Delivered.*HTTP 204/);
    await page.getByLabel("Show").selectOption("Failed");
    await expect(deliveries(page)).toContainText([/webhook.test.*Failed/]);
    await button(page, "Replay all failed").click();
    await expect(page.getByText("0 pending, 0 failed")).toBeVisible();
    await expect(page.getByText("No failed deliveries")).toBeVisible();
  });

  await test.step("a form that is out of date undoes no other change", async () => {
    await button(page, "Edit").click();
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await button(tab, "Edit").click();
    await tab.getByRole("radio", { name: "All changes" }).check();
    await button(tab, "Save changes").click();
    await expect(tab.getByText("Webhook saved")).toBeVisible();
    await tab.close();
    await page.getByLabel("Description").fill("CRM");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("region", { name: "CRM" })).toContainText("All changes to links");
  });

  await button(page, "Rotate secret").click();
  await page.getByRole("checkbox", { name: "Stop using the old secret" }).check();
  await button(page, "Rotate").dblclick();
  const next = await takeSecret(page);
  await expect(button(page, "Rotate secret")).toBeFocused();
  await button(page, "Send a test").click();
  await expect(page.getByText("The test was delivered")).toBeVisible();
  expect([secret, next].map((each) => receiver.requests.at(-1)?.signedWith(each))).toEqual([false, true]);

  await button(page, "Pause").dblclick();
  await expect(page.getByText("It sends no events until")).toBeVisible();
  await button(page, "Delete").click();
  await button(page, "Delete webhook").click();
  await expect(page.getByText("Hear about your links")).toBeVisible();
});

test("a Slack address stays hidden, and owners learn when a webhook stops", async ({
  admin,
  member,
  receiver,
}) => {
  const team = await makeTeam(admin);
  await addMember(admin, team, member, "OWNER");
  await member.goto(`/app/w/${team}/settings?tab=webhooks`);
  await button(member, "Post to Slack").click();
  await member.getByLabel("Address").fill(receiver.url);
  await member.keyboard.press("Enter");
  await button(member, "Send a test").click();
  await expect(member.getByText("The test was delivered")).toBeVisible();
  expect(JSON.parse(receiver.requests[0]?.body ?? "")).toHaveProperty("text");
  await button(member, "Edit").click();
  await expect(member.getByLabel("Address")).toHaveValue("");
  expect(await member.content()).not.toMatch(/s3cret|whsec_/);
  await member.goto("about:blank");

  await admin.goto(`/app/w/${team}/settings?tab=members`);
  await button(admin, "Change role: grace").click();
  await admin.getByRole("radio", { name: "Editor" }).check();
  const host = new URL(receiver.url).host;
  await expect(admin.getByRole("list", { name: "Webhooks that will stop" })).toContainText(host);
  await button(admin, "Change role").click();
  await stopped(admin).getByRole("link").click();
  await expect(listed(admin, "Webhooks")).toContainText([/Switched off/]);
  expect(await admin.content()).not.toContain("s3cret");
  await admin.getByRole("link", { name: `Open ${host}` }).click();
  await expect(admin.getByText("grace is no longer an owner")).toBeVisible();
  await expectAccessible(admin);
  await button(admin, "Switch on").click();
  await expect(stopped(admin)).toBeHidden();

  receiver.status = 410;
  await runInTeam(admin, team, 'mutation { linkCreate(input: { url: "https://example.com/" }) { created } }');
  await expect(admin.getByText("answered 410 Gone")).toBeVisible();
  await expect(stopped(admin)).toBeVisible();

  await member.goto(`/app/w/${team}/settings?tab=webhooks`);
  await expect(member.getByRole("navigation", { name: "Settings" })).toContainText("API tokens");
  await expect(member.getByText(/webhook/i)).toHaveCount(0);
});
