import { Link } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";
import { useClient, useQuery } from "urql";
import { Button } from "@/components/button";
import { type Cursor, CursorPager, pageArguments } from "@/components/cursor-pager";
import { LoadingState } from "@/components/loading-state";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionBody, SectionRows } from "@/components/section";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";
import { refreshQuietly } from "@/lib/api/use-followed-query";
import { formatCount } from "@/lib/format";
import { useWorkspace } from "@/lib/workspace";
import { type Comparison, ComparisonFragment, outcomes } from "./comparison";
import { adopt, adoptAll } from "./tasks";

const ResultsQuery = graphql(
  `query ComparisonResults(
    $id: ID!, $outcome: ComparisonOutcome!, $first: Int, $after: String, $last: Int, $before: String
  ) {
    comparison(id: $id) {
      ...ComparisonDetails
      results(outcome: $outcome, first: $first, after: $after, last: $last, before: $before) {
        nodes { id linkId code url oldUrl reason }
        pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
      }
    }
  }`,
  [ComparisonFragment],
);

const pageSize = 20;

type Outcome = (typeof outcomes)[number];

const explanations = {
  DIFFERENT: "Adopting a difference makes the link lead where the old service does.",
  NOT_KNOWN: "The old service has no link for these codes, which is right for those that were made here.",
  NO_ANSWER: "The old service did not say where these codes lead.",
  SKIPPED: "The old service was not asked about these codes.",
  ADOPTED: "These links now lead where the old service does.",
};

/** Shows nothing while every code is the same. */
export function Results({ comparison }: { comparison: Comparison }) {
  const [chosen, setChosen] = useState<Outcome>();
  const found = outcomes.filter(({ count }) => comparison[count] > 0);
  const shown = chosen && found.includes(chosen) ? chosen : found[0];
  if (!shown) return null;
  return (
    <ResultList comparison={comparison} outcome={shown}>
      {found.map((outcome) => (
        <Button
          key={outcome.value}
          size="small"
          aria-pressed={outcome === shown}
          className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
          onClick={() => setChosen(outcome)}
        >
          {outcome.label} {formatCount(comparison[outcome.count])}
        </Button>
      ))}
    </ResultList>
  );
}

type ListProps = { comparison: Comparison; outcome: Outcome; children: ReactNode };

function ResultList({ comparison, outcome, children }: ListProps) {
  const { id } = comparison;
  const client = useClient();
  const { canEdit } = useWorkspace();
  const [position, setPosition] = useState<{ outcome: Outcome; cursor: Cursor }>();
  const cursor = position?.outcome === outcome ? position.cursor : {};
  const variables = { id, outcome: outcome.value, ...pageArguments(cursor, pageSize) };
  const [{ data, error }, reload] = useQuery({
    query: ResultsQuery,
    variables,
    requestPolicy: "cache-and-network",
  });
  const refresh = () => void refreshQuietly(client, ResultsQuery, variables);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list changes when its count does.
  useEffect(refresh, [comparison[outcome.count]]);
  const results = data?.comparison?.results;
  // Adopting has emptied a later page.
  if (results?.nodes.length === 0 && (cursor.after || cursor.before)) setPosition(undefined);
  const mayAdopt = canEdit && outcome.value === "DIFFERENT";

  return (
    <Section
      title="Differences"
      description={explanations[outcome.value]}
      action={
        mayAdopt && (
          <TaskButton primary task={adoptAll(comparison, refresh)}>
            Adopt all
          </TaskButton>
        )
      }
    >
      <SectionBody>
        <div className="flex flex-wrap gap-2">{children}</div>
      </SectionBody>
      {!results || error ? (
        <LoadingState error={error} onRetry={reload} />
      ) : (
        <>
          <SectionRows>
            {results.nodes.map(({ id: codeId, linkId, code, url, oldUrl, reason }) => (
              <Row
                key={codeId}
                actions={
                  mayAdopt && (
                    <TaskButton task={adopt(id, codeId, code)} subject={code}>
                      Adopt
                    </TaskButton>
                  )
                }
              >
                <RowTitle>
                  <Link to="/links/$linkId" params={{ linkId }} className="hover:underline">
                    /<bdi>{code}</bdi>
                  </Link>
                </RowTitle>
                {url && (
                  <RowMeta>
                    {outcome.value === "ADOPTED" ? "Before" : "Linnet"}: {url}
                  </RowMeta>
                )}
                {oldUrl && <RowMeta>Old service: {oldUrl}</RowMeta>}
                {reason && <p className="text-caption text-ink-muted">{reason}</p>}
              </Row>
            ))}
          </SectionRows>
          <CursorPager
            label="Pages of differences"
            pageInfo={results.pageInfo}
            onPageChange={(next) => setPosition({ outcome, cursor: next })}
          />
        </>
      )}
    </Section>
  );
}
