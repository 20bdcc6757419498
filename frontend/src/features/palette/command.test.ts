import { Link } from "lucide-react";
import { expect, test } from "vitest";
import { matchCommands } from "./command";

const command = (label: string, keywords?: string) => ({ label, keywords, icon: Link, run() {} });

const groups = [
  { label: "Actions", items: [command("Sign out", "log out"), command("Export links")] },
  { label: "Admin", items: [command("Links"), command("Audit log")] },
];

test.each([
  ["", ["Sign out", "Export links", "Links", "Audit log"]],
  ["LINK", ["Links", "Export links"]],
  [" log  admin ", ["Audit log"]],
  ["log out", ["Sign out"]],
  ["port", []],
  [".*", []],
])("%j finds %j", (text, labels) => {
  expect(matchCommands(groups, text).flatMap(({ items }) => items.map(({ label }) => label))).toEqual(labels);
});
