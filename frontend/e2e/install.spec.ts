import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { signOut, signUp, submitCredentials, urlField } from "./support/steps";

test("below a path, the manifest describes an app that takes a shared URL", async ({
  page,
  context,
  linnet,
}) => {
  await signUp(page);
  await signOut(page);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.goto("about:blank");
  await linnet.restart({ LINNET_PUBLIC_URL: `${linnet.url}/go` });
  const app = `${linnet.url}/go/app/`;
  // The manifest must also be found from a deep address.
  await page.goto(`${app}links/1`);
  const devTools = await context.newCDPSession(page);
  const { url, errors, data } = await devTools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data ?? "");
  const resolve = (address: string) => new URL(address, url).href;
  expect([manifest.start_url, manifest.scope].map(resolve)).toEqual([app, app]);
  expect(manifest.display).toBe("standalone");

  const touchIcon = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  for (const { src, sizes } of [...manifest.icons, { src: touchIcon, sizes: "180x180" }]) {
    const size = await page.evaluate(async (address) => {
      const image = await createImageBitmap(await (await fetch(address)).blob());
      return `${image.width}x${image.height}`;
    }, resolve(src));
    expect(size).toBe(sizes);
  }

  // Android puts the URL in the text, among other words. Nobody is signed in yet.
  const { action, params } = manifest.share_target;
  const shared = "https://example.com/caf%C3%A9?a=1&b=x%20y#top";
  const query = new URLSearchParams({
    [params.title]: "Café \\ 100%",
    [params.text]: `Look at this:\n${shared}`,
  });
  await page.goto(`${resolve(action)}?${query}`);
  await submitCredentials(page);
  await expect(urlField(page)).toHaveValue(shared);
  await expect(page.getByLabel("Title")).toHaveValue("Café \\ 100%");
  await expect(page).toHaveURL(app);
});
