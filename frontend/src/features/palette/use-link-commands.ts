import { Link2 } from "lucide-react";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { usePreviewQuery } from "@/lib/api/use-preview-query";
import { displayUrl } from "@/lib/format";
import type { Command } from "./command";

// The link with this very code and those in the trash are asked for apart, so that none crowds out another.
const LinksQuery = graphql(`
  query PaletteLinks($search: String!, $code: String!, $searching: Boolean!, $first: Int!) {
    exact: linkByCode(code: $code) @include(if: $searching) { id shortUrl url title archived trashedAt }
    links(first: $first, filter: { search: $search }) {
      nodes { id shortUrl url title archived trashedAt }
    }
    trashed: links(first: 3, filter: { search: $search, status: [TRASHED] }) @include(if: $searching) {
      nodes { id shortUrl url title archived trashedAt }
    }
  }
`);

type Link = {
  id: string;
  shortUrl: string;
  url: string;
  title: string | null;
  archived: boolean;
  trashedAt: string | null;
};

function badgeOf({ archived, trashedAt }: Link): string | undefined {
  if (trashedAt) return "In the trash";
  return archived ? "Archived" : undefined;
}

/** The links that the server finds for the text, or the newest ones. `current` is false while they are outdated. */
export function useLinkCommands(text: string, onOpen: (id: string) => void) {
  const search = text.trim();
  const searching = search !== "";
  const { data, error, current } = usePreviewQuery(LinksQuery, {
    search,
    code: search.replace(/^\//, ""),
    searching,
    first: searching ? 8 : 4,
  });

  const toCommand = (link: Link): Command => ({
    id: link.id,
    label: link.title || displayUrl(link.url),
    detail: displayUrl(link.shortUrl),
    badge: badgeOf(link),
    icon: Link2,
    run: () => onOpen(link.id),
  });

  const exact = data?.exact;
  const others = [...(data?.links.nodes ?? []), ...(data?.trashed?.nodes ?? [])].filter(
    ({ id }) => id !== exact?.id,
  );
  const commands = (exact ? [exact, ...others] : others).map(toCommand);
  return { commands: error ? [] : commands, current, failure: error && describeError(error) };
}
