import { expect, type Locator, type Page } from "@playwright/test";
import { answer, listed, report, test } from "./support/admin";
import { button, numbered, seedLinks } from "./support/links";
import { toast } from "./support/list";
import { rows } from "./support/steps";

async function centreOf(target: Locator) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  if (!box) throw new Error("the target is not on the page");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A double click whose first click has taken effect before the second, as it has for a person. */
async function doubleClick(target: Locator, tookEffect: () => Promise<void>) {
  const { mouse } = target.page();
  const { x, y } = await centreOf(target);
  await mouse.click(x, y);
  await tookEffect();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** The taps carry their own times, so that a slow machine does not make two single taps of them. */
async function doubleTap(target: Locator, tookEffect: () => Promise<void>) {
  const session = await target.page().context().newCDPSession(target.page());
  const touchPoints = [await centreOf(target)];
  async function tap(timestamp: number) {
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  }
  const seconds = Date.now() / 1000;
  await tap(seconds);
  await tookEffect();
  await tap(seconds + 0.2);
}

/** Counts the dismissals that the page sends. */
async function openReports(page: Page) {
  await seedLinks(page, numbered(1));
  for (let count = 0; count < 4; count++) await report(page.request, "n1-x", "spam");
  const sent: string[] = [];
  page.on("request", (request) => {
    if (request.postData()?.includes("reportDismiss")) sent.push(request.url());
  });
  await page.goto("/app/admin?tab=reports");
  return sent;
}

test.use({ hasTouch: true });

test("a double click or tap dismisses one report, and leaves a dialog open", async ({ admin }) => {
  const dismissals = await openReports(admin);
  const reports = listed(admin, "Reports");
  const dismiss = reports.first().getByRole("button", { name: "Dismiss" });
  await doubleClick(dismiss, () => expect(reports).toHaveCount(3));
  await expect(admin.getByText(/^Dismissed a report on .*\/n1-x$/)).toBeVisible();
  await doubleTap(dismiss, () => expect(reports).toHaveCount(2));

  const dialog = admin.getByRole("dialog", { name: "Block a host" });
  await doubleClick(reports.first().getByRole("button", { name: "Block host" }), () =>
    expect(dialog).toBeVisible(),
  );
  await expect(dialog.getByRole("status")).toContainText("closes 2 reports");
  expect(dismissals).toHaveLength(2);

  await dialog.getByRole("heading").dblclick({ position: { x: 10, y: 10 } });
  expect(await admin.evaluate(() => getSelection()?.toString().trim())).toBe("Block");
});

test("a held key gives one command, and only its buttons close a secret", async ({ admin }) => {
  await admin.goto("/app/admin");
  await admin.getByRole("link", { name: "Invitations" }).click();
  await button(admin, "New invitation").focus();
  await admin.keyboard.down("Enter");
  const note = admin.getByRole("textbox", { name: "Note" });
  await expect(note).toBeFocused();
  await admin.keyboard.down("Enter");
  await admin.keyboard.up("Enter");
  for (let count = 0; count < 3; count++) await admin.keyboard.down("a");
  await admin.keyboard.up("a");
  await expect(note).toHaveValue("aaa");

  await answer(admin, "Make link");
  await expect(button(admin, "Copy link")).toBeFocused();
  await admin.keyboard.press("Escape");
  await admin.mouse.click(5, 5);
  await admin.keyboard.press("c");
  await admin.evaluate(() => history.back());
  await expect(admin.getByText("This is shown only once")).toHaveCount(1);
  await button(admin, "Done").click();
  await expect(listed(admin, "Invitations")).toHaveText([/^aaa/]);
});

test("a double click trashes, archives or brings back one link, and Undo covers it", async ({ admin }) => {
  await seedLinks(admin, numbered(12));
  await admin.reload();

  // Each menu lies over other rows, which a second click would open or switch off.
  async function choose(code: string, name: string, left: number) {
    await button(admin, `Actions for ${code}`).click();
    const item = admin.getByRole("menuitem", { name, exact: true });
    await doubleClick(item, () => expect(rows(admin)).toHaveCount(left));
  }
  await choose("n12-x", "Move to trash", 11);
  await choose("n11-x", "Move to trash", 10);
  await choose("n10-x", "Archive", 9);
  await choose("n9-x", "Archive", 8);
  await expect(admin).toHaveURL("/app/");
  await expect(admin.getByRole("switch", { checked: true })).toHaveCount(8);

  await button(admin, "Archived").click();
  await doubleClick(button(admin, "Unarchive n10-x"), () => expect(rows(admin)).toHaveText([/n9-x/]));
  await button(admin, "Trash").click();
  await doubleClick(button(admin, "Restore n12-x"), () => expect(rows(admin)).toHaveText([/n11-x/]));
  await toast(admin, "n12-x restored").getByRole("button", { name: "Undo" }).click();
  await expect(rows(admin)).toHaveText([/n12-x/, /n11-x/]);
  await button(admin, "Archived").click();
  await expect(rows(admin)).toHaveText([/n9-x/]);
});
