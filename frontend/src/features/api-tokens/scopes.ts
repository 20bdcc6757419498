import type { graphql } from "@/lib/api/graphql";

export type Scope = ReturnType<typeof graphql.scalar<"Scope">>;

export const scopes: { value: Scope; label: string; description: string }[] = [
  { value: "CREATE", label: "Create", description: "Make new links. It learns nothing about your others." },
  { value: "READ", label: "Read", description: "See all your links and their clicks." },
  { value: "WRITE", label: "Write", description: "Both of these, and change or delete any link." },
];
