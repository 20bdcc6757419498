import { initGraphQLTada } from "gql.tada";
import type { introspection } from "@/generated/graphql-env";

export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { ID: string; Time: string; Int64: number };
}>();
