import { expect, test } from "vitest";
import { formatUrlEntries, parseUrlEntries, splitOffTitle } from "./url-entries";

const a = "https://a.example/x";
const b = "https://b.example/y?q=1";

test.each([
  ` ${a} \r\n\n\t${b}\n`,
  `${a} ${b}`,
  `${a}\u00a0${b}`,
  `${a}\t${b}`,
  `${a}, ${b}`,
  `${a},${b}`,
  `${a};${b}`,
  `${a}${b}`,
  `${a} | ${b}`,
  `${a} and ${b}`,
  `- ${a}\n2. ${b}`,
  `<${a}> "${b}"`,
])("%j is two URLs", (text) => {
  expect(formatUrlEntries(parseUrlEntries(text))).toBe(`${a}\n${b}`);
});

test.each([
  ["a.example b.example", "a.example\nb.example"],
  ["a.example/x b.example/y", "a.example/x\nb.example/y"],
  [`${a} example.org`, `${a}\nexample.org`],
  [`${a}\tOne\t${b}\tTwo`, `${a}\tOne\n${b}\tTwo`],
  ["a.example\tSpring sale", "a.example\tSpring sale"],
  ["https://a.example Spring sale", "https://a.example\tSpring sale"],
  [`${a}\tNode.js`, `${a}\tNode.js`],
  [`${a}\tRe:Invent`, `${a}\tRe:Invent`],
])("%j is read as %j", (text, entries) => {
  expect(formatUrlEntries(parseUrlEntries(text))).toBe(entries);
});

test.each([
  `${a}\tSpring sale`,
  `${a}\t\tSpring sale\t42`,
  `Spring sale\t${a}`,
  `"${a}"\t"Spring sale"`,
  `${a} | Spring sale`,
  `[Spring sale](${a})`,
  `Spring sale: ${a}.`,
  `Spring sale - (${a}) is on`,
])("%j is a URL with a title", (text) => {
  expect(parseUrlEntries(text)).toEqual([{ url: a, title: "Spring sale" }]);
});

test.each([
  "https://a.example/annual report.pdf",
  "https://a.example/?q=two words",
  "https://a.example/wiki/Linnet_(bird)",
  "https://a.example/ends,",
  "https://a.example/a|b",
  `https://a.example/web/2020/${a}`,
  `https://a.example/?urls=${a},${a}`,
  `mailto:ada@a.example?body=See ${a}`,
  "localhost:8080/x",
  "192.0.2.1/x",
  "not a url",
])("%j is left whole", (text) => {
  expect(parseUrlEntries(text)).toEqual([{ url: text, title: "" }]);
});

test.each([`${a} Spring sale`, `${a}, Spring sale`, `${a} - Spring sale`])("%j may end in a title", (url) => {
  expect(splitOffTitle({ url, title: "" })).toEqual({ url: a, title: "Spring sale" });
});

test.each([
  { url: a, title: "" },
  { url: "https://a.example/annual report.pdf", title: "Report" },
  { url: "mailto:ada@a.example?body=and/or not", title: "" },
])("%j has no title to split off", (entry) => {
  expect(splitOffTitle(entry)).toBeUndefined();
});
