import { useLocation } from "@tanstack/react-router";

/** The page to open in another workspace: the same section, without a link or filters, which belong to this one. */
export function useSectionPath(): string {
  return useLocation({
    select: ({ pathname }) => (["/analytics", "/health", "/settings"].includes(pathname) ? pathname : "/"),
  });
}
