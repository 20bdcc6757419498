import { Check } from "lucide-react";
import type { ComponentProps } from "react";
import { useQuery } from "urql";
import { graphql } from "@/lib/api/graphql";
import { displayUrl } from "@/lib/format";
import { useDebounced } from "@/lib/use-debounced";
import { literalInput } from "./input-props";
import { TextField } from "./text-field";

const AliasCheckQuery = graphql(`
  query AliasCheck($alias: String!, $linkId: ID, $domain: String) {
    aliasCheck(alias: $alias, linkId: $linkId, domain: $domain) { available userErrors { message } }
  }
`);

type Props = Omit<ComponentProps<typeof TextField>, "label" | "value" | "onChange"> & {
  label?: string;
  value: string;
  onChange: (alias: string) => void;
  /** The link that would get the alias; absent for a new one. */
  linkId?: string;
  /** The host that a new link would be on; absent for the default one. */
  domain?: string;
  /** Lets the field show the whole address. */
  publicUrl?: string;
};

/** Checks the alias's availability as the user types. The check is only a hint: the mutation decides. */
export function AliasField({ value, onChange, linkId, domain, publicUrl, hint, error, ...field }: Props) {
  const alias = useDebounced(value);
  const [{ data, fetching, operation }] = useQuery({
    query: AliasCheckQuery,
    variables: { alias, linkId, domain },
    pause: alias === "",
    requestPolicy: "network-only",
  });
  const check = !fetching && operation?.variables.alias === value ? data?.aliasCheck : undefined;
  const address = publicUrl ? `${displayUrl(publicUrl)}/${value}` : value;

  return (
    <TextField
      label="Alias"
      placeholder="spring-sale"
      {...literalInput}
      {...field}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      error={error ?? check?.userErrors[0]?.message}
      hint={
        <span aria-live="polite">
          {check?.available ? (
            <span className="text-success">
              <Check className="me-1 inline size-3.5 align-text-bottom" />
              <bdi>{address}</bdi> is available.
            </span>
          ) : (
            <bdi aria-live="off">{value ? address : hint}</bdi>
          )}
        </span>
      }
    />
  );
}
