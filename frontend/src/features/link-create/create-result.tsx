import { Link } from "@tanstack/react-router";
import { CircleCheck, History } from "lucide-react";
import { Button, buttonClass } from "@/components/button";
import { ShortLink } from "@/components/short-link";
import { ArchivedNotice } from "./archived-notice";
import type { Outcome } from "./use-create-link";

type Props = { outcome: Outcome; busy: boolean; onCreateAnother: () => void };

export function CreateResult({ outcome: { link, created, copied }, busy, onCreateAnother }: Props) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-3 py-2.5 sm:px-4">
      <p className="flex items-center gap-2 font-medium">
        {created ? (
          <CircleCheck className="size-4 shrink-0 text-success" />
        ) : (
          <History className="size-4 shrink-0 text-warning" />
        )}
        {created ? "Link created." : "You already have a link to this."}
        {copied && " Copied."}
      </p>
      <ShortLink shortUrl={link.shortUrl} code={link.code} />
      {link.archived && <ArchivedNotice key={link.id} linkId={link.id} />}
      <div className="flex gap-2 sm:ms-auto">
        {!created && (
          <Button size="small" busy={busy} onClick={onCreateAnother}>
            Create a new link
          </Button>
        )}
        <Link
          to="/links/$linkId"
          params={{ linkId: link.id }}
          className={buttonClass({ variant: "ghost", size: "small" })}
        >
          Open its page
        </Link>
      </div>
    </div>
  );
}
