import { expect } from "@playwright/test";
import { answer, listed, test } from "./support/admin";
import { makeLink } from "./support/graphql";
import { button, locationOf } from "./support/links";
import { dialogOf, expectAccessible } from "./support/steps";
import { agents } from "./support/visits";

test("missed codes become links and aliases, or are dismissed", async ({ admin, member, request }) => {
  await makeLink(admin, { url: "https://example.com/spring", alias: "spring" });
  await makeLink(admin, { url: "https://example.com/menu", alias: "menu", title: "Lunch" });
  const asked = { sprnig: 5, flyer: 4, food: 3, taken: 2, junk: 1, меню: 1, "wp-login.php": 9 };
  for (const [code, visitors] of Object.entries(asked)) {
    for (let i = 0; i < visitors; i++) {
      await locationOf(request, `/${code}`, {
        "User-Agent": agents.iphone,
        "X-Forwarded-For": `192.0.2.${i}`,
      });
    }
  }
  const rows = listed(admin, "Missed codes");
  const dialog = dialogOf(admin);

  await admin.goto("/app/admin?tab=domains");
  await admin.getByRole("link", { name: /^Missed codes/ }).click();
  await expect(rows).toHaveCount(6);
  await expect(rows.first()).toContainText(/\/sprnig.*5 visitors.*They may mean \/spring/);
  await expectAccessible(admin);

  await test.step("a misprint joins the suggested link, which keeps its short URL", async () => {
    await button(admin, "Add to a link: sprnig").click();
    await expect(dialog.getByRole("radio", { name: /\/spring/ })).toBeChecked();
    await expectAccessible(admin);
    await button(admin, "Add the alias").dblclick();
    await expect(rows).toHaveCount(5);
    expect(await locationOf(request, "/sprnig")).toBe("https://example.com/spring");
  });

  await test.step("another is added to a link that is searched for", async () => {
    await button(admin, "Add to a link: food").click();
    await expect(dialog.getByRole("radio", { name: /\/spring/ })).not.toBeChecked();
    await button(admin, "Add the alias").click();
    await expect(dialog.getByRole("alert")).toContainText("Choose the link");
    await dialog.getByRole("searchbox").fill("lunch");
    await expect(dialog.getByRole("radio")).toHaveCount(1);
    await dialog.getByRole("radio").check();
    await button(admin, "Add the alias").click();
    await expect(rows).toHaveCount(4);
    expect(await locationOf(request, "/food")).toBe("https://example.com/menu");
  });

  await test.step("one becomes a link, and one is taken meanwhile", async () => {
    await button(admin, "Make a link: flyer").click();
    await answer(admin, "Make the link", { Destination: "example.com/flyer" });
    await expect(rows).toHaveCount(3);
    expect(await locationOf(request, "/flyer")).toBe("https://example.com/flyer");
    await button(admin, "Make a link: taken").click();
    await makeLink(member, { url: "https://example.com/theirs", alias: "taken" });
    await answer(admin, "Make the link", { Destination: "example.com/mine" });
    await expect(dialog.getByRole("alert")).toContainText("is taken");
    await button(admin, "Cancel").click();
    await expect(rows).toHaveCount(2);
  });

  await test.step("a double click dismisses one, which can be undone", async () => {
    await button(admin, "Dismiss: меню").dblclick({ delay: 100 });
    await expect(rows).toHaveText([/junk/]);
    await button(admin, "Undo").click();
    await expect(rows).toHaveCount(2);
  });

  await member.goto("/app/health/missed");
  await expect(member.getByText("You manage no domain here")).toBeVisible();
});
