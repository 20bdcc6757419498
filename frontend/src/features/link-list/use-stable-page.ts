import { useEffect, useState } from "react";

type Page = { totalCount: number; nodes: readonly { id: string }[] };

const idsOf = (page?: Page) => page?.nodes.map(({ id }) => id).join();

/**
 * Keeps rows in their places while somebody works among them. From `hold` until `release`, another `key` or a scroll
 * to the top, the rows' contents and the total follow `latest`, but no row comes, goes or moves.
 */
export function useStablePage<Latest extends Page>(key: string, latest: Latest | undefined) {
  const [held, setHeld] = useState<{ key: string; page?: Latest }>();
  if (held && held.key !== key) setHeld(undefined);

  useEffect(() => {
    const releaseAtTop = () => scrollY <= 0 && setHeld(undefined);
    addEventListener("scroll", releaseAtTop);
    return () => removeEventListener("scroll", releaseAtTop);
  }, []);

  let page = latest;
  if (latest && held?.page?.nodes.length && idsOf(held.page) !== idsOf(latest)) {
    const nodes = held.page.nodes.map((row) => latest.nodes.find(({ id }) => id === row.id) ?? row);
    page = { ...held.page, nodes, totalCount: latest.totalCount };
  }

  return {
    page,
    outdated: page !== latest,
    /** Call before loading a change that was made elsewhere. */
    hold() {
      const inUse = scrollY > 0 || document.querySelector("main [role=menu]");
      setHeld(inUse ? { key, page } : undefined);
    },
    release: () => setHeld(undefined),
  };
}
