import { exec } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { expect, type Page } from "@playwright/test";
import { test } from "./support/admin";
import { button } from "./support/links";
import { clipboard, expectAccessible } from "./support/steps";
import { addMember, makeTeam, runInTeam } from "./support/team";

const snippet = (page: Page, name: string) => page.getByRole("figure", { name }).locator("pre");

async function connect(page: Page, tool: string) {
  await page.getByRole("radio", { name: tool }).check();
  await button(page, "Make a token").dblclick();
  await expect(page.getByText(`The new token “${tool}”`)).toBeVisible();
}

async function runCommand(page: Page) {
  await button(page, "Copy command").click();
  await expect.poll(() => clipboard(page)).toMatch(/^curl /);
  return JSON.parse((await promisify(exec)(await clipboard(page))).stdout);
}

test("each tool's configuration works as it is given", async ({
  admin: page,
  member,
  destination,
  request,
}) => {
  const teamId = await makeTeam(page);
  await addMember(page, teamId, member, "VIEWER");
  const address = `/app/w/${teamId}/settings?tab=connect`;
  await page.goto(address);
  await expect(snippet(page, "Command")).toContainText("Bearer YOUR_TOKEN");
  await expectAccessible(page);

  await connect(page, "curl");
  expect(await runCommand(page)).toMatchObject({ url: "https://example.com/a/long/address" });

  await test.step("ShareX's request, as the file describes it", async () => {
    await connect(page, "ShareX");
    const download = page.waitForEvent("download");
    await button(page, "Download Linnet.sxcu").click();
    const file = JSON.parse(await readFile(await (await download).path(), "utf8"));
    expect(file).toMatchObject({ DestinationType: "URLShortener", Body: "JSON" });
    async function send(input: string, syntax: string): Promise<string> {
      const response = await request.fetch(file.RequestURL, {
        method: file.RequestMethod,
        headers: { ...file.Headers, "Content-Type": "application/json" },
        data: file.Data.replace("{input}", input),
      });
      return (await response.json())[syntax.replace(/^\{json:(\w+)\}$/, "$1")];
    }
    const visit = await request.get(await send("https://example.com/?a&b", file.URL), { maxRedirects: 0 });
    expect(visit.headers().location).toBe("https://example.com/?a&b");
    expect(await send("javascript:1", file.ErrorMessage)).toMatch(/\w+/);
  });

  await test.step("Shlink's API, from a page of another origin", async () => {
    await connect(page, "Shlink client");
    const url = await snippet(page, "Server URL").innerText();
    const key = await snippet(page, "API key").innerText();
    await expect(button(page, "Copy server URL")).toBeVisible();
    await expect(button(page, "Copy API key")).toBeVisible();
    const other = await page.context().newPage();
    await other.goto(destination);
    const list = await other.evaluate(
      async ({ url, key }) =>
        (await fetch(`${url}/rest/v3/short-urls`, { headers: { "X-Api-Key": key } })).json(),
      { url, key },
    );
    expect(list.shortUrls.data).toHaveLength(2);
    await other.close();
  });

  await test.step("MCP", async () => {
    await connect(page, "MCP client");
    await page.getByRole("combobox", { name: "Client" }).selectOption({ label: "Cursor" });
    const { url, headers } = JSON.parse(await snippet(page, "Configuration").innerText()).mcpServers.linnet;
    const response = await request.post(url, {
      headers: { ...headers, Accept: "application/json, text/event-stream" },
      data: { jsonrpc: "2.0", id: 1, method: "tools/list" },
    });
    expect(await response.text()).toContain("inputSchema");
  });

  const { apiTokens } = await runInTeam<{ apiTokens: object[] }>(page, teamId, "{ apiTokens { name } }");
  expect(apiTokens).toHaveLength(4);

  await test.step("a viewer can only read", async () => {
    await member.goto(address);
    await expect(member.getByRole("radio")).toHaveCount(3);
    await connect(member, "curl");
    expect((await runCommand(member)).items).toHaveLength(2);
  });
});
