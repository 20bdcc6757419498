import { expect } from "@playwright/test";
import { listed, test } from "./support/admin";
import { makeLink, runGraphql } from "./support/graphql";
import { button, numbered, seedLinks } from "./support/links";

test("a report says that the destination has changed only if it has", async ({ admin, request }) => {
  const rules = [{ url: "https://example.com/de", languages: ["de"] }];
  const id = await makeLink(admin, { url: "https://example.com/", alias: "get", rules, forwardQuery: true });
  const sent = { form: { reason: "spam" }, headers: { "Accept-Language": "de" } };
  await expect(await request.post("/get+?from=mail", sent)).toBeOK();
  await admin.goto("/app/admin?tab=reports");
  const report = listed(admin, "Reports");
  await expect(report).toContainText("is about https://example.com/de?from=mail");
  await expect(report).not.toContainText("has changed");

  await runGraphql(admin, `mutation { linkUpdate(id: "${id}", input: { rules: [] }) { __typename } }`);
  await admin.reload();
  await expect(report).toContainText("The destination has changed");
});

test("paging leaves the focus on the screen", async ({ admin }) => {
  await seedLinks(admin, numbered(60));
  await admin.goto("/app/admin?tab=links");
  await button(admin, "Next").click();
  await expect(button(admin, "Previous")).toBeEnabled();
  await expect(admin.locator(":focus")).toBeInViewport();
});
