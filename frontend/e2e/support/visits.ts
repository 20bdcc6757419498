import { type APIRequestContext, expect } from "@playwright/test";

export const agents = {
  iphone:
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 " +
    "(KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1",
  firefox: "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0",
  crawler: "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
};

type Visitor = { agent?: string; referrer?: string; country?: string };

/** Opens a short link without following it. */
export async function visit(request: APIRequestContext, code: string, visitor: Visitor = {}) {
  const { agent = agents.firefox, referrer, country } = visitor;
  const headers = {
    "User-Agent": agent,
    ...(referrer && { Referer: referrer }),
    ...(country && { "CF-IPCountry": country }),
  };
  expect((await request.get(`/${code}`, { headers, maxRedirects: 0 })).status()).toBe(302);
}
