import type { ResultOf } from "gql.tada";
import { Fragment } from "react";
import { Badge } from "@/components/badge";
import { graphql } from "@/lib/api/graphql";
import { classNames } from "@/lib/class-names";
import { displayUrl, formatLinkCount } from "@/lib/format";
import { splitChange, type Texts } from "./replace-marks";

export const PreviewFragment = graphql(`
  fragment Replacement on ReplacePreview @_unmask {
    changed skipped leftInTrash samples { linkId shortUrl before after problem }
  }
`);

type Preview = ResultOf<typeof PreviewFragment>;

function summary(preview: Preview | undefined): string {
  if (!preview) return "Every change is shown here before you apply it.";
  const { changed, skipped, leftInTrash, samples } = preview;
  if (changed + skipped + leftInTrash === 0) return "No destination has this text.";
  const partial = new Set(samples.map(({ linkId }) => linkId)).size < changed + skipped;
  return [
    `${formatLinkCount(changed)} will change.`,
    skipped > 0 && `${formatLinkCount(skipped)} will be skipped, because the new URL is not allowed.`,
    leftInTrash > 0 && `${formatLinkCount(leftInTrash)} in the trash will be left alone.`,
    partial && "The first are shown.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function ReplacePreview({
  preview,
  texts,
  outdated,
}: {
  preview?: Preview;
  texts: Texts;
  outdated: boolean;
}) {
  // Rejected results come first, because they need attention.
  const samples = [...(preview?.samples ?? [])].sort((a, b) => Number(!a.problem) - Number(!b.problem));
  return (
    <div className="flex flex-col gap-2">
      <p role="status" className="text-ink-muted">
        {summary(preview)}
      </p>
      {samples.length > 0 && (
        <ul
          aria-label="Preview"
          aria-busy={outdated}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing that takes the focus.
          tabIndex={0}
          className={classNames(
            "relative max-h-[40dvh] divide-y overflow-y-auto rounded-control border",
            "transition-opacity aria-busy:opacity-60 aria-busy:delay-200",
          )}
        >
          {samples.map((sample, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one link can have the same destination twice.
            <Sample key={index} sample={sample} texts={texts} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Sample({ sample, texts }: { sample: Preview["samples"][number]; texts: Texts }) {
  const { shortUrl, before, after, problem } = sample;
  const parts = splitChange(before, after, texts);
  return (
    <li className="break-all px-3 py-2 text-caption">
      <p className="mb-0.5 flex items-center gap-2 font-medium text-body">
        {displayUrl(shortUrl)}
        {problem && <Badge tone="danger">Refused</Badge>}
      </p>
      <p dir="ltr" className="text-ink-subtle">
        <span className="sr-only">From </span>
        <Marked as="del" parts={parts.before} />
      </p>
      <p dir="ltr">
        <span className="sr-only">To </span>
        <Marked as="ins" parts={parts.after} />
      </p>
      {problem && <p className="wrap-anywhere mt-0.5 break-normal text-danger">{problem}</p>}
    </li>
  );
}

const marks = {
  del: "rounded-sm bg-danger-soft text-danger",
  ins: "rounded-sm bg-success-soft font-medium text-success no-underline",
};

function Marked({ as: Mark, parts }: { as: keyof typeof marks; parts: string[] }) {
  return parts.map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their index.
    <Fragment key={index}>
      {index % 2 === 1 && part ? <Mark className={marks[Mark]}>{part}</Mark> : part}
    </Fragment>
  ));
}
