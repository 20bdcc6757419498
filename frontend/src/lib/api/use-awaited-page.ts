import { useRouteContext } from "@tanstack/react-router";
import { useEffect } from "react";
import { refreshFollowedQueries } from "./use-followed-query";

/** How long after a change a title is expected. It leaves room for a browser whose clock is wrong. */
const recent = 300_000;
const longestPause = 32_000;

const awaited = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function refreshAfter(pause: number) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (awaited.size === 0) return;
    void refreshFollowedQueries(new Set(awaited));
    if (pause < longestPause) refreshAfter(pause * 2);
  }, pause);
}

type Link = { id: string; pageTitle: string | null; updatedAt: string };

/**
 * The server sends no event when it has fetched a title. So for about a minute, this asks again for a new or
 * edited link that has none. It returns whether the server fetches.
 */
export function useAwaitedPage({ id, pageTitle, updatedAt }: Link): boolean {
  const fetches = useRouteContext({ from: "/member" }).instance.fetching.endsWith("ON");
  useEffect(() => {
    if (!fetches || pageTitle || Date.now() - Date.parse(updatedAt) > recent) return;
    awaited.add(id);
    refreshAfter(1000);
    return () => void awaited.delete(id);
  }, [fetches, id, pageTitle, updatedAt]);
  return fetches;
}
