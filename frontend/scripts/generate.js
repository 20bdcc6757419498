// Merges the server's schema files into the single one that gql.tada reads, and writes its types.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { generateOutput } from "@gql.tada/cli-utils";
import { buildSchema, lexicographicSortSchema, printSchema } from "graphql";

const source = new URL("../../graph/schema/", import.meta.url);
const target = new URL("../src/generated/", import.meta.url);

const names = (await readdir(source)).filter((name) => name.endsWith(".graphqls"));
const parts = await Promise.all(names.map((name) => readFile(new URL(name, source), "utf8")));
// Sorted, so that the output does not depend on which file holds a type.
const schema = lexicographicSortSchema(buildSchema(parts.join("\n")));

await mkdir(target, { recursive: true });
await writeFile(
  new URL("schema.graphql", target),
  `# Generated from graph/schema by \`npm run generate\`. Do not edit.\n\n${printSchema(schema)}\n`,
);
// Without an explicit path the types go to standard output whenever that is a pipe.
await generateOutput({ output: "src/generated/graphql-env.d.ts", tsconfig: "tsconfig.json" });
