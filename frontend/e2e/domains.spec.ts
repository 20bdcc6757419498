import { expect } from "@playwright/test";
import { answer, listed, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button, locationOf } from "./support/links";
import { expectAccessible, mutate, rows, shorten } from "./support/steps";

const host = "go.example.com";
const tab = "/app/admin?tab=domains";

test("a domain is added, used, retired and brought back", async ({ admin, request }) => {
  // The name is only ever a header: every request goes to the server under test.
  const there = (path: string) => locationOf(request, path, { Host: host });
  await makeLink(admin, { url: "https://example.com/first", alias: "same" });

  await test.step("add it, with destinations", async () => {
    await admin.goto(tab);
    await button(admin, "Add a domain").click();
    await answer(admin, "Add domain", { Host: "not a host" });
    await expect(admin.getByRole("textbox", { name: "Host" })).toHaveAttribute("aria-invalid", "true");
    await answer(admin, "Add domain", { Host: host });
    await button(admin, `Destinations: ${host}`).click();
    await answer(admin, "Save", { Root: "example.com/home", "Unknown codes": "example.com/lost" });
    await expect(listed(admin, "Domains").last()).toContainText("Root: https://example.com/home");
    expect([await there("/"), await there("/same")]).toEqual([
      "https://example.com/home",
      "https://example.com/lost",
    ]);
  });

  await test.step("saving one destination keeps the other, which was changed elsewhere", async () => {
    await button(admin, `Destinations: ${host}`).click();
    const input = `{rootUrl: "example.com/newer"}`;
    await mutate(admin, `mutation { domainUpdate(host: "${host}", input: ${input}) { __typename } }`);
    await answer(admin, "Save", { "Unknown codes": "" });
    await expect.poll(() => there("/same")).toBeUndefined();
    expect(await there("/")).toBe("https://example.com/newer");
  });

  await test.step("an alias is free on it that is taken on the other", async () => {
    await admin.goto("/app/");
    await button(admin, "Options").click();
    await admin.getByLabel("Alias").fill("same");
    await expect(admin.getByLabel("Alias")).toHaveAttribute("aria-invalid", "true");
    await admin.getByLabel("Domain").selectOption(host);
    await expect(admin.getByText(/^go\.example\.com(:\d+)?\/same is available/)).toBeVisible();
    await shorten(admin, "https://example.com/second");
    expect(await there("/same")).toBe("https://example.com/second");
    await button(admin, "Filter").click();
    await admin.getByRole("group", { name: "Filters" }).getByLabel("Domain").selectOption(host);
    await expect(rows(admin)).toHaveText([/example.com\/second/]);
    await expectAccessible(admin);
  });

  await test.step("retire it", async () => {
    await admin.goto(tab);
    await button(admin, `Retire: ${host}`).click();
    await answer(admin, "Retire domain");
    await expect(button(admin, `Bring back: ${host}`)).toBeVisible();
    await expect(button(admin, `Remove: ${host}`)).toHaveCount(0);
    expect(await there("/same")).toBeUndefined();
    await admin.goto("/app/");
    await button(admin, "Options").click();
    await expect(rows(admin).first()).toContainText("Domain retired");
    await expect(admin.getByLabel("Domain")).toHaveCount(0);
    await rows(admin).first().getByRole("link", { name: "analytics of" }).click();
    await expect(admin.getByText(`The domain ${host} is retired`)).toBeVisible();
  });

  await admin.goto(tab);
  await button(admin, `Bring back: ${host}`).click();
  await expect.poll(() => there("/same")).toBe("https://example.com/second");
});

test("a domain that never had a link can be removed", async ({ admin }) => {
  await admin.goto(tab);
  await button(admin, "Add a domain").click();
  await answer(admin, "Add domain", { Host: host });
  await button(admin, `Remove: ${host}`).click();
  await answer(admin, "Remove domain");
  await expect(listed(admin, "Domains")).toHaveText([/Default/]);
});
