import {
  CalendarClock,
  CalendarX,
  Gauge,
  KeyRound,
  LifeBuoy,
  type LucideIcon,
  Signpost,
  Split,
} from "lucide-react";
import { displayUrl, formatCount, formatCountOf, formatDateTime } from "@/lib/format";
import { singleEntry } from "@/lib/link-draft";
import { domainUrlOf } from "@/lib/short-url";
import { toInstant } from "@/lib/time-fields";
import { parseUrlEntries } from "@/lib/url-entries";
import { withUtm } from "@/lib/utm";
import type { FormState } from "./form-state";

/** The short link and where it leads, as they will be after saving. */
export function LinkPreview({ form, domainUrl }: { form: FormState; domainUrl: string }) {
  const { draft, link } = form;
  const [first, ...others] = link ? [singleEntry(draft.url)] : parseUrlEntries(draft.url);
  const destination = first?.url && withScheme(withUtm(first.url, draft));
  const fallback = fallsBack(form) && withScheme(draft.fallbackUrl.trim());
  const code = link?.code ?? draft.alias;
  const prefix = link ? domainUrlOf(link) : domainUrl;
  const terms = describeTerms(form);

  return (
    <section aria-label="Preview" className="min-w-0 rounded-card border bg-canvas lg:sticky lg:top-4">
      <div className="p-4">
        <p className="text-caption text-ink-subtle">Short link</p>
        <p className="wrap-anywhere mt-0.5 text-ink-muted text-lead">
          {displayUrl(prefix)}/
          {code ? <bdi className="font-semibold text-ink">{code}</bdi> : <i>generated</i>}
        </p>
        <p className="mt-4 text-caption text-ink-subtle">Visitors go to</p>
        <p dir="ltr" className="mt-0.5 line-clamp-10 break-all">
          {fallback || destination || <span className="text-ink-subtle">No destination yet</span>}
        </p>
        {others.length > 0 && <p className="mt-1 text-ink-muted">and {formatCount(others.length)} more</p>}
      </div>
      {terms.length > 0 && (
        <ul className="flex flex-col gap-2 border-t p-4 text-caption text-ink-muted">
          {terms.map(({ icon: Icon, text }) => (
            <li key={text} className="flex gap-2">
              <Icon className="mt-px size-4 shrink-0" />
              {text}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** The server puts https in front of a URL that starts with a host. */
function withScheme(url: string): string {
  return /^(localhost|[^\s/?#:]+\.[^\s/?#:]+)(:\d+)?([/?#]|$)/i.test(url) ? `https://${url}` : url;
}

/** Whether visitors will get the fallback after saving. Some edits clear a link's broken state. */
function fallsBack({ draft, link }: FormState): boolean {
  const staysBroken = link?.broken && draft.url.trim() === link.url;
  const checked = !draft.neverFetch && !draft.locked && !draft.maxClicks;
  return Boolean(staysBroken && checked && draft.fallbackWhenBroken && draft.fallbackUrl.trim());
}

function describeTerms(form: FormState) {
  const { draft, link } = form;
  const terms: { icon: LucideIcon; text: string }[] = [];
  const startsAt = toInstant(draft.startsAt);
  const expiresAt = toInstant(draft.expiresAt);
  const cap = Number(draft.maxClicks);
  if (fallsBack(form))
    terms.push({ icon: LifeBuoy, text: "The fallback, until the destination works again" });
  if (startsAt) terms.push({ icon: CalendarClock, text: `From ${formatDateTime(startsAt)}` });
  if (expiresAt) terms.push({ icon: CalendarX, text: `Until ${formatDateTime(expiresAt)}` });
  if (cap > 0) terms.push({ icon: Gauge, text: `Up to ${formatCountOf(cap, "visit")}` });
  if (draft.locked) terms.push({ icon: KeyRound, text: "After entering a password" });
  if (link?.variants.length || draft.sourceVariants)
    terms.push({ icon: Split, text: "For now, the split’s variants take its place" });
  if (link?.rules.length || draft.sourceRules)
    terms.push({ icon: Signpost, text: "Unless a rule sends them elsewhere" });
  return terms;
}
