import { expect } from "@playwright/test";
import { answer, listed, report, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button } from "./support/links";
import { expectAccessible, password } from "./support/steps";

test("the report of a purged link stays, and its owner can be disabled", async ({
  admin,
  member,
  request,
}) => {
  const id = await makeLink(member, { url: "https://bad.example/login", alias: "prize", title: "A prize" });
  await report(request, "prize", "phishing", "Asks for my bank details");
  await runGraphql(
    member,
    "mutation ($id: ID!) { linkTrash(id: $id) { __typename } linkPurge(id: $id) { __typename } }",
    { id },
  );
  await member.close();

  await admin.goto("/app/admin?tab=reports");
  const row = listed(admin, "Reports");
  await expect(row).toHaveText([/prizeDeleted.*bad\.example\/login.*grace.*The link has been deleted/]);
  await expect(row.getByRole("button")).toHaveText(["Manage owner", "Block host", "Dismiss"]);
  await expectAccessible(admin);
  await button(admin, "Manage owner grace").click();
  await admin.getByRole("menuitem", { name: "Disable" }).click();
  await answer(admin, "Disable");
  await expect(row).toContainText("grace (disabled)");
  await row.getByRole("button", { name: "Dismiss" }).click();
  await expect(admin.getByText("No reports are waiting")).toBeVisible();
});

test("the report of a deleted account's link stays until its host is blocked", async ({
  admin,
  member,
  request,
  browserErrors,
}) => {
  browserErrors.allow(/WebSocket|401/);
  await makeLink(member, { url: "https://bad.example/login", alias: "prize" });
  await report(request, "prize", "phishing");
  const deletion = "mutation ($password: String!) { accountDelete(password: $password) { __typename } }";
  await runGraphql(member, deletion, { password });

  await admin.goto("/app/admin?tab=reports");
  const row = listed(admin, "Reports");
  await expect(row).toContainText("grace (account deleted)");
  await expect(row.getByRole("link")).toHaveCount(0);
  await expect(row.getByRole("button")).toHaveText(["Block host", "Dismiss"]);
  await button(admin, "Block host: bad.example").click();
  await answer(admin, "Block host");
  await expect(admin.getByText("No reports are waiting")).toBeVisible();
});
