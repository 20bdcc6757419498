import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./support/admin";
import { expectAccessible } from "./support/steps";

test("an admin sees how to turn backups on, why they fail, and the last one", async ({ admin, linnet }) => {
  const section = admin.getByRole("region", { name: "Backups" });
  async function restartWith(settings: Record<string, string>) {
    await admin.goto("about:blank"); // An open page would log its lost connection.
    await linnet.restart(settings);
    await admin.goto("/app/admin");
  }
  await admin.goto("/app/admin");
  await expect(section).toContainText("set LINNET_BACKUP_DIR");

  const folder = join(linnet.dataDir, "backups");
  await writeFile(folder, "A file is in the folder's place.");
  await restartWith({ LINNET_BACKUP_DIR: folder });
  await expect(section).toContainText(`cannot write to ${folder}: not a directory`, { timeout: 20_000 });
  await expect(section).toContainText("Failing");
  await expect(section).toContainText("No backup yet");
  await expectAccessible(admin);

  await rm(folder);
  await restartWith({ LINNET_BACKUP_DIR: folder });
  await expect(section).toContainText("On schedule", { timeout: 20_000 });
  await expect(section).toContainText("Last backup: just now");
  await expect(section).toContainText(/holds the data as of \w+ \d+, \d{4}.*nothing that has changed since/);
  await expect(section).toContainText(/Next backup: in (24 hours|1 day)/);
  await expect(section).toContainText(join(folder, "linnet-"));
  await expect(section).toContainText(/\d KiB/);
});

test("analytics say when a range reaches further back than they are kept", async ({ admin, linnet }) => {
  await admin.goto("about:blank");
  await linnet.restart({ LINNET_ANALYTICS_DAYS: "45" });
  const notice = admin.getByText("no longer keeps analytics from before");
  const clicks = admin.getByRole("button", { name: /^Clicks/ });
  await expect(async () => {
    await admin.goto("/app/analytics?range=90d");
    await expect(notice).toBeVisible({ timeout: 3_000 });
  }).toPass();

  await admin.goto("/app/analytics?range=30d");
  await expect(clicks).toContainText("Too far back to compare");
  await expect(notice).toHaveCount(0);
  await admin.goto("/app/analytics?range=7d");
  await expect(clicks).toContainText("None in the 7 days before");
});
