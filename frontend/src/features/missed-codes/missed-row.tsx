import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useClient } from "urql";
import { Badge } from "@/components/badge";
import { Button } from "@/components/button";
import { RelativeTime } from "@/components/relative-time";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { TaskButton } from "@/components/tasks/task-button";
import { showToast, showUndoToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { formatCountOf, isolate } from "@/lib/format";
import { useWorkspace } from "@/lib/workspace";
import { addAsAlias, makeLink, type Subject } from "./missed-tasks";

const SetDismissed = graphql(`
  mutation DismissMissedCode($domain: String!, $code: String!, $dismissed: Boolean!) {
    payload: missedCodeSetDismissed(domain: $domain, code: $code, dismissed: $dismissed) {
      userErrors { field message }
    }
  }
`);

export function MissedRow({ now, ...subject }: Subject & { now: number }) {
  const { canEdit } = useWorkspace();
  const { code, visitors, firstAskedAt, lastAskedAt, nearest } = subject.missed;
  return (
    <Row
      actions={
        <>
          {canEdit && (
            <>
              <TaskButton task={makeLink(subject)} subject={code}>
                Make a link
              </TaskButton>
              <TaskButton task={addAsAlias(subject)} subject={code}>
                Add to a link
              </TaskButton>
            </>
          )}
          <DismissButton {...subject} />
        </>
      }
    >
      <RowTitle>
        <span className="min-w-0">
          /<bdi>{code}</bdi>
        </span>
        <Badge>{formatCountOf(visitors, "visitor")}</Badge>
      </RowTitle>
      {nearest && (
        <p className="text-ink-muted">
          They may mean{" "}
          <Link to="/links/$linkId" params={{ linkId: nearest.link.id }} className="text-ink underline">
            /<bdi>{nearest.code}</bdi>
          </Link>
        </p>
      )}
      <RowMeta>
        First asked <RelativeTime instant={firstAskedAt} now={now} /> · Last asked{" "}
        <RelativeTime instant={lastAskedAt} now={now} />
      </RowMeta>
    </Row>
  );
}

function DismissButton({ domain, missed: { code }, refresh }: Subject) {
  const client = useClient();
  const [busy, setBusy] = useState(false);

  async function setDismissed(dismissed: boolean) {
    const failure = errorMessageOf(
      await client.mutation(SetDismissed, { domain: domain.host, code, dismissed }),
    );
    if (failure) showToast("That did not work", failure);
    else refresh();
    // It stays busy until its row has gone.
    setBusy(dismissed && !failure);
    return !failure;
  }

  async function dismiss() {
    setBusy(true);
    if (await setDismissed(true)) showUndoToast(`Dismissed /${isolate(code)}`, () => setDismissed(false));
  }

  return (
    <Button
      variant="ghost"
      size="small"
      aria-label={`Dismiss: ${code}`}
      busy={busy}
      // The next row moves under the pointer, and must not take the second half of a double click.
      onClick={(event) => event.detail < 2 && dismiss()}
    >
      Dismiss
    </Button>
  );
}
