import { useRouter } from "@tanstack/react-router";
import { useEffect } from "react";
import { useQuery } from "urql";
import { graphql } from "@/lib/api/graphql";

const CountQuery = graphql(`query AdminReportCount { admin { reports(first: 1) { totalCount } } }`);

/** Refetched on every navigation in the admin area, so that it matches the list of reports. */
export function useReportCount(): number | undefined {
  const router = useRouter();
  const [{ data }, reload] = useQuery({ query: CountQuery, requestPolicy: "cache-and-network" });
  useEffect(() => router.subscribe("onResolved", () => reload()), [router, reload]);
  return data?.admin.reports.totalCount;
}
