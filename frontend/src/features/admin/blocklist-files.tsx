import type { ResultOf } from "gql.tada";
import { FileText } from "lucide-react";
import { useQuery } from "urql";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { formatCount, formatCountOf } from "@/lib/format";
import { QueryList } from "./query-list";

const FilesQuery = graphql(
  `query BlocklistFiles {
    admin { blocklistFiles { path hosts skippedLines skippedExamples { number text reason } loadedAt } }
  }`,
);

type File = ResultOf<typeof FilesQuery>["admin"]["blocklistFiles"][number];

export function BlocklistFiles() {
  const query = useQuery({ query: FilesQuery, requestPolicy: "cache-and-network" });
  return (
    <Section
      title="Blocklist files"
      description="Published lists on the server, read again when they change."
    >
      <QueryList
        query={query}
        select={(data) => ({ nodes: data.admin.blocklistFiles })}
        keyOf={({ path }) => path}
        empty={{
          icon: FileText,
          title: "No blocklist files",
          description:
            "Name lists of hosts or URLs, hosts files or filter lists in the server’s LINNET_BLOCKLIST setting.",
        }}
      >
        {({ path, hosts, skippedLines, skippedExamples, loadedAt }, now) => (
          <Row>
            <RowTitle>{path}</RowTitle>
            <RowMeta>
              {formatCountOf(hosts, "host")} · Read <RelativeTime instant={loadedAt} now={now} />
              {skippedLines > 0 && (
                <span className="text-warning"> · {formatCountOf(skippedLines, "line")} not understood</span>
              )}
            </RowMeta>
            {skippedLines > 0 && <SkippedLines total={skippedLines} examples={skippedExamples} />}
          </Row>
        )}
      </QueryList>
    </Section>
  );
}

function SkippedLines({ total, examples }: { total: number; examples: File["skippedExamples"] }) {
  return (
    <details className="text-caption">
      <summary className="w-fit cursor-pointer rounded-sm py-1 text-ink-muted">
        {total > examples.length
          ? `Show the first ${examples.length} skipped lines`
          : "Show what was skipped"}
      </summary>
      <dl className="mt-1 flex flex-col gap-2 border-line-strong border-s-2 ps-2.5">
        {examples.map(({ number, text, reason }) => (
          <div key={number}>
            <dt dir="ltr" className="font-mono">
              {text}
            </dt>
            <dd className="text-ink-subtle">
              Line {formatCount(number)}: {reason}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
