import { expect } from "@playwright/test";
import { test } from "./support/admin";
import { button } from "./support/links";
import { addSecondFactor, enterCode } from "./support/second-factor";
import { dialogOf, expectAccessible } from "./support/steps";
import { invite, makeTeam } from "./support/team";

test("with passwords off no page asks for one, and the operator's link signs in", async ({
  admin,
  member: guest,
  linnet,
  destination,
}) => {
  const { app } = await addSecondFactor(admin);
  const invitation = await invite(admin, await makeTeam(admin), "EDITOR");
  await admin.goto("about:blank");
  await guest.goto("about:blank");
  await guest.context().clearCookies();
  // The destination is no provider, so the link is the only way in.
  await linnet.restart({
    LINNET_PASSWORDS: "off",
    LINNET_OIDC_ISSUER: destination,
    LINNET_OIDC_CLIENT_ID: "linnet",
    LINNET_OIDC_CLIENT_SECRET: "secret",
  });

  for (const [address, text] of [
    ["/app/sign-in", "no need to sign up"],
    ["/app/sign-up", "no need to sign up"],
    [invitation.url, "Continue with company account"],
    ["/app/reset?token=any", "does not use passwords"],
  ] as const) {
    await guest.goto(address);
    await expect(guest.getByText(text)).toBeVisible();
    await expect(guest.locator("input[type=password]")).toHaveCount(0);
  }

  const link = await linnet.signInLink("ada");
  await guest.goto(link);
  await expect(button(guest, "Sign in")).toBeFocused();
  await expectAccessible(guest);
  await button(guest, "Sign in").dblclick();
  await enterCode(guest, app.nextCode());
  await expect(guest.getByRole("button", { name: "Account menu" })).toBeVisible();
  await guest.goto("/app/settings?tab=security");
  await expect(guest.getByText("10 left")).toBeVisible();
  await expect(guest.locator("input[type=password]")).toHaveCount(0);

  await guest.goto("/app/admin?tab=users");
  await button(guest, "Manage grace").click();
  await expect(guest.getByRole("menuitem")).toHaveText(["Make admin", "Disable"]);
  await guest.keyboard.press("Escape");
  await expect(guest.getByRole("navigation", { name: "Admin" })).not.toContainText("Password");
  await guest.keyboard.press("Control+k");
  await dialogOf(guest).getByRole("combobox").fill("s");
  await expect(guest.getByRole("option", { name: "Sessions" })).toBeVisible();
  await expect(guest.getByRole("option", { name: /password|passkey/i })).toHaveCount(0);

  await guest.goto(link);
  await button(guest, "Sign in").click();
  await expect(guest.getByRole("heading", { name: "This link does not work" })).toBeVisible();
});
