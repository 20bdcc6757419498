import type { ResultOf } from "gql.tada";
import { Notice } from "@/components/notice";
import type { TaskPreviewProps } from "@/components/tasks/task";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { usePreviewQuery } from "@/lib/api/use-preview-query";
import { formatCountOf, formatLinkCount } from "@/lib/format";

const PreviewQuery = graphql(`
  query HostBlockPreview($host: String!) {
    admin { hostBlockPreview(host: $host) { host shared links reports } }
  }
`);

type Preview = ResultOf<typeof PreviewQuery>["admin"]["hostBlockPreview"];

export function HostBlockPreview({ values: { host }, children }: TaskPreviewProps) {
  const { data, error, current } = usePreviewQuery(PreviewQuery, { host }, (typed) => typed.host !== "");
  const pending = host !== "" && !current;
  return (
    <>
      <div role="status">
        {current && error ? (
          <Notice tone="warning">The links could not be counted. {describeError(error)}</Notice>
        ) : (
          <Effects pending={pending} preview={current ? data?.admin.hostBlockPreview : undefined} />
        )}
      </div>
      {children(pending)}
    </>
  );
}

/** A host that would be refused has no count. Submitting the form shows the cause next to the field. */
function Effects({ pending, preview }: { pending: boolean; preview?: Preview }) {
  if (pending) return <Notice>Counting the links…</Notice>;
  if (!preview?.host)
    return <Notice>Enter a host such as example.com to see how many links would stop.</Notice>;
  const { host, shared, links, reports } = preview;
  return (
    <Notice tone={links > 0 || shared ? "warning" : "neutral"}>
      Blocking {host} stops <strong className="font-medium">{formatLinkCount(links)}</strong>
      {reports > 0 && ` and closes ${formatCountOf(reports, "report")}`}.
      {shared && " Its subdomains belong to many different people."}
    </Notice>
  );
}
