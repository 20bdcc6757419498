import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { answer, expectRedirects, listed, markup, report, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button } from "./support/links";
import { holdAnswer } from "./support/routes";
import { dialogOf, expectAccessible } from "./support/steps";

test("the dialog says how many links a host's block stops, before it can be sent", async ({
  admin,
  request,
}) => {
  await makeLink(admin, { url: "https://www.bad.example/one", alias: "one" });
  await makeLink(admin, { url: "https://bad.example/two", alias: "two" });
  await report(request, "one", "malware");
  await admin.goto("/app/admin?tab=reports");
  await button(admin, "Block host: www.bad.example").click();
  const dialog = dialogOf(admin);
  const host = dialog.getByRole("textbox", { name: "Host" });
  const effects = dialog.getByRole("status");
  await expect(effects).toHaveText("Blocking www.bad.example stops 1 link and closes 1 report.");
  await expectAccessible(admin);

  await host.fill("github.io");
  await expect(effects).toContainText("stops 0 links. Its subdomains belong to many different people.");
  await answer(admin, "Block host", { Host: "com" });
  await expect(host).toHaveAccessibleDescription(/com is a public suffix/);
  await answer(admin, "Block host", { Host: "x@bad.example" });
  await expect(host).toHaveAccessibleDescription(/email address/);

  const releaseCount = await holdAnswer(admin, "HostBlockPreview");
  await host.fill("bad.example");
  await expect(effects).toHaveText("Counting the links…");
  await expect(host).not.toHaveAccessibleDescription(/email address/);
  await expect(dialog.getByRole("button", { name: "Block host" })).toBeDisabled();
  releaseCount();
  await expect(effects).toHaveText("Blocking bad.example stops 2 links and closes 1 report.");
  await answer(admin, "Block host");
  await expect(admin.getByText("Blocked bad.example", { exact: true })).toBeVisible();
  await expect(admin.getByText("No reports are waiting")).toBeVisible();
  await expectRedirects(request, "two", false);
});

test("the lines of a blocklist that were skipped are shown with why", async ({
  admin,
  linnet,
  browserErrors,
}, info) => {
  browserErrors.allow(/WebSocket|ERR_CONNECTION_REFUSED/);
  const path = info.outputPath("list.txt");
  await writeFile(path, `one.example\na.example,b.example##.ad\nco.uk\n${markup}\n`);
  await linnet.restart({ LINNET_BLOCKLIST: path });
  await admin.goto("/app/admin?tab=blocklists");
  const file = listed(admin, "Blocklist files");
  await expect(file).toContainText("3 lines not understood");
  await file.getByText("Show what was skipped").click();
  await expect(file.getByRole("term")).toHaveText(["a.example,b.example##.ad", "co.uk", markup]);
  await expect(file.getByRole("definition")).toHaveText([
    /2: a filter rule/,
    /3: a public suffix/,
    /4: not a host/,
  ]);
  await expectAccessible(admin);
});
