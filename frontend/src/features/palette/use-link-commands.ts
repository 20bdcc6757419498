import { Link2 } from "lucide-react";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { usePreviewQuery } from "@/lib/api/use-preview-query";
import { displayUrl } from "@/lib/format";
import type { Command } from "./command";

// Links in the trash are asked for apart, so that they never crowd out the others.
const LinksQuery = graphql(`
  query PaletteLinks($search: String!, $searching: Boolean!, $first: Int!) {
    links(first: $first, filter: { search: $search }) {
      nodes { id shortUrl url title archived }
    }
    trashed: links(first: 3, filter: { search: $search, status: [TRASHED] }) @include(if: $searching) {
      nodes { id shortUrl url title }
    }
  }
`);

type Link = { id: string; shortUrl: string; url: string; title: string | null };

/** The links that the server finds for the text, or the newest ones. `current` is false while they are outdated. */
export function useLinkCommands(text: string, onOpen: (id: string) => void) {
  const search = text.trim();
  const searching = search !== "";
  const { data, error, current } = usePreviewQuery(LinksQuery, {
    search,
    searching,
    first: searching ? 8 : 4,
  });

  const toCommand = ({ id, shortUrl, url, title }: Link, badge?: string): Command => ({
    id,
    label: title || displayUrl(url),
    detail: displayUrl(shortUrl),
    badge,
    icon: Link2,
    run: () => onOpen(id),
  });

  const commands = [
    ...(data?.links.nodes ?? []).map((link) => toCommand(link, link.archived ? "Archived" : undefined)),
    ...(data?.trashed?.nodes ?? []).map((link) => toCommand(link, "In the trash")),
  ];
  return { commands: error ? [] : commands, current, failure: error && describeError(error) };
}
