import type { ReactNode } from "react";
import { RelativeTime } from "@/components/relative-time";
import { RowMeta } from "@/components/row";
import { displayUrl } from "@/lib/format";
import { roles } from "@/lib/roles";
import { useNow } from "@/lib/use-now";
import { webhookName } from "@/lib/webhook-name";
import type { Effects, Token } from "./effects";

export function EffectLists({ effects }: { effects: Effects }) {
  const { stopped, readOnly, voided, webhooks, reports } = effects;
  const now = useNow();
  const tokenItem = ({ id, name, lastUsedAt }: Token) => (
    <li key={id}>
      <bdi>{name}</bdi>
      <RowMeta>
        {lastUsedAt ? (
          <>
            Last used <RelativeTime instant={lastUsedAt} now={now} />
          </>
        ) : (
          "Never used"
        )}
      </RowMeta>
    </li>
  );
  return (
    <div aria-live="polite" className="flex flex-col gap-4">
      {stopped.length + readOnly.length === 0 && (
        <p className="text-ink-muted">No API token will stop working.</p>
      )}
      <List title="Tokens that will stop working">{stopped.map(tokenItem)}</List>
      <List title="Tokens that will become read-only">{readOnly.map(tokenItem)}</List>
      <List title="Webhooks that will stop">
        {webhooks.map((webhook) => (
          <li key={webhook.id}>
            <bdi>{webhookName(webhook)}</bdi>
            <RowMeta>Another owner can switch it on again.</RowMeta>
          </li>
        ))}
      </List>
      <List title="Shared reports that will stop working">
        {reports.map(({ id, shortUrl, tag }) => (
          <li key={id}>
            <bdi>{tag ?? displayUrl(shortUrl ?? "")}</bdi>
            <RowMeta>An editor can share it again, at a new address.</RowMeta>
          </li>
        ))}
      </List>
      <List title="Invitations that will stop working">
        {voided.map(({ id, email, note, role }) => (
          <li key={id}>
            <bdi>{email || note || "No note"}</bdi>
            <RowMeta>For {roles[role].noun}</RowMeta>
          </li>
        ))}
      </List>
    </div>
  );
}

function List({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1.5 font-medium text-warning">{title}</h3>
      <ul
        aria-label={title}
        className="wrap-anywhere divide-y overflow-hidden rounded-control border *:px-3 *:py-2"
      >
        {children}
      </ul>
    </div>
  );
}
