import { gzipSync } from "node:zlib";
import { expect, type Request } from "@playwright/test";
import { test } from "./support/fixtures";
import { connection, rows, shorten, signUp } from "./support/steps";

test("the list loads at most 200 kB of gzipped script, and nothing from another host", async ({
  page,
  context,
  linnet,
}) => {
  await signUp(page);
  await shorten(page, "https://example.com/");

  const fresh = await context.newPage();
  const requests: Request[] = [];
  const sockets: string[] = [];
  fresh.on("request", (request) => requests.push(request));
  fresh.on("websocket", (socket) => sockets.push(socket.url()));
  await fresh.goto("/app/");
  await expect(rows(fresh)).toHaveCount(1);
  await expect(connection(fresh)).toHaveText("Live");

  const urls = [...requests.map((request) => request.url()), ...sockets];
  expect(new Set(urls.map((url) => new URL(url).host))).toEqual(new Set([new URL(linnet.url).host]));

  let bytes = 0;
  for (const script of new Set(urls.filter((url) => url.endsWith(".js")))) {
    bytes += gzipSync(await (await fetch(script)).arrayBuffer()).length;
  }
  test.info().annotations.push({ type: "gzipped script", description: `${bytes} bytes` });
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(200_000);
});
