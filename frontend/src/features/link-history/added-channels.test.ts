import { expect, test } from "vitest";
import { listChannelsOnce } from "./added-channels";

const names = (after: string) => ({ field: "channels", before: null, after });
const described = (name: string) => ({ field: "channel", before: null, after: `${name}: /x1, utm_source=a` });

test("an added channel is listed once, with its values if it has any", () => {
  expect(listChannelsOnce([names("mail"), described("mail")])).toEqual([described("mail")]);
  expect(listChannelsOnce([names("qr, radio")])).toEqual([names("qr, radio")]);
  expect(listChannelsOnce([names("email, mail, qr"), described("mail")])).toEqual([
    names("email, qr"),
    described("mail"),
  ]);
  expect(listChannelsOnce([names("hall, east, qr"), described("hall, east")])).toEqual([
    names("qr"),
    described("hall, east"),
  ]);
});
