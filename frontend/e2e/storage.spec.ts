import { expect, type Page } from "@playwright/test";
import { answer, listed, openTab, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { chooseFile, confirmImport, expectCounts } from "./support/imports";
import { button } from "./support/links";
import { dialogOf, expectAccessible, mutate, shorten, urlField } from "./support/steps";

const storage = (page: Page) => page.getByRole("region", { name: "Storage" });

async function chooseSize(page: Page, size: string, unit: string) {
  const dialog = dialogOf(page);
  await dialog.getByRole("combobox", { name: "Limit" }).selectOption("A size");
  await dialog.getByRole("combobox", { name: "Unit" }).selectOption(unit);
  await answer(page, "Save", { Size: size });
}

test("an admin limits storage, and a full account is told what to do", async ({ admin, member }) => {
  await makeLink(member, { url: `https://example.com/${"a".repeat(2000)}` });
  await member.goto("/app/settings");
  await expect(storage(member)).toContainText(/KiB used No limit/);
  await expect(member.getByRole("meter")).toHaveCount(0);

  await admin.goto("/app/admin");
  await button(admin, "Default storage limit").click();
  await chooseSize(admin, "lots", "KiB");
  await expect(admin.getByText("Enter a number")).toBeVisible();
  await chooseSize(admin, "0.5", "KiB");
  await expect(admin.getByText("must be from 1 KiB")).toBeVisible();
  await expectAccessible(admin);
  await chooseSize(admin, "4", "KiB");
  await expect(storage(admin)).toContainText("Every account can store 4 KiB");

  await member.reload();
  await expect(member.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  await expect(storage(member)).toContainText("Your storage is full");
  await expectAccessible(member);
  await member.goto("/app/");
  await urlField(member).fill("https://example.com/more");
  await member.keyboard.press("Enter");
  await expect(member.getByRole("alert")).toContainText(
    /Your storage is full.* 4 KiB.*for good.*ask an admin/,
  );
  await expect(urlField(member)).toHaveValue("https://example.com/more");

  await openTab(admin, "Users");
  const grace = listed(admin, "Users").filter({ hasText: "grace" });
  await expect(grace).toContainText("of 4 KiB used Full");
  await button(admin, "Storage limit of grace").click();
  await chooseSize(admin, "1.5", "GiB");
  await expect(grace).toContainText("of 1.5 GiB used · Own limit");
  await expect(button(admin, "Storage limit of grace")).toBeFocused();
  await shorten(member, "https://example.com/more");
});

test("the preview of an import says which rows will not fit", async ({ admin }) => {
  await mutate(admin, "mutation { storageDefaultSet(limit: { kind: SIZE, bytes: 1024 }) { __typename } }");
  await admin.getByRole("link", { name: "Import from another shortener" }).click();
  await chooseFile(admin, ["url", ...[1, 2, 3, 4, 5].map((n) => `https://example.com/${n}`)].join("\n"));
  await expectCounts(admin, 2, 0, 0, 3);
  await expect(admin.getByText("There is no room in your storage for 3 rows.")).toBeVisible();
  await confirmImport(admin);
  await expectCounts(admin, 2, 0, 0, 3);
});
