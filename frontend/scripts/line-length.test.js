// Biome's formatter leaves long strings and comments alone, and its linter has no rule for line length.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const maxColumns = 120;
const root = new URL("../", import.meta.url);

test.each(["src", "e2e", "scripts"])(`no line in %s is over ${maxColumns} columns`, (folder) => {
  const files = readdirSync(new URL(folder, root), { recursive: true }).filter(
    (file) => /\.(tsx?|js|css)$/.test(file) && !file.startsWith("generated"),
  );
  const longLines = files.flatMap((file) =>
    readFileSync(new URL(`${folder}/${file}`, root), "utf8")
      .split("\n")
      .flatMap((line, index) => (line.length > maxColumns ? `${folder}/${file}:${index + 1}` : [])),
  );
  expect(files).not.toEqual([]);
  expect(longLines).toEqual([]);
});
