import { FileText } from "lucide-react";
import { useQuery } from "urql";
import { RelativeTime } from "@/components/relative-time";
import { Section } from "@/components/section";
import { graphql } from "@/lib/api/graphql";
import { formatCount } from "@/lib/format";
import { QueryList } from "./query-list";
import { Row, RowMeta, RowTitle } from "./row";

const FilesQuery = graphql(
  `query BlocklistFiles { admin { blocklistFiles { path hosts skippedLines loadedAt } } }`,
);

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
            "Name plain lists, hosts files or lists of URLs in the server’s LINNET_BLOCKLIST setting.",
        }}
      >
        {({ path, hosts, skippedLines, loadedAt }, now) => (
          <Row>
            <RowTitle>{path}</RowTitle>
            <RowMeta>
              {formatCount(hosts)} {hosts === 1 ? "host" : "hosts"} · Read{" "}
              <RelativeTime instant={loadedAt} now={now} />
              {skippedLines > 0 && (
                <span className="text-warning">
                  {" "}
                  · {formatCount(skippedLines)} {skippedLines === 1 ? "line" : "lines"} not understood
                </span>
              )}
            </RowMeta>
          </Row>
        )}
      </QueryList>
    </Section>
  );
}
