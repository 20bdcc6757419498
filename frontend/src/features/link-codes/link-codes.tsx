import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/button";
import { Dialog } from "@/components/dialog";
import { Section, SectionRows } from "@/components/section";
import type { LinkDetails } from "@/lib/api/link-details";
import { useLiveCodes } from "@/lib/api/use-live-codes";
import { domainUrlOf } from "@/lib/short-url";
import { useNow } from "@/lib/use-now";
import { useWorkspace } from "@/lib/workspace";
import { AddAlias } from "./add-alias";
import { CodeRow } from "./code-row";

type Props = { link: LinkDetails; liveClicks: number };

export function LinkCodes({ link, liveClicks }: Props) {
  const { canEdit } = useWorkspace();
  const now = useNow();
  const [adding, setAdding] = useState(false);
  const close = () => setAdding(false);
  useLiveCodes(link, liveClicks);
  // The API can make a channel's code the primary one.
  const codes = link.codes.filter(({ channel, code }) => channel === null || code === link.code);

  return (
    <>
      <Section
        title="Codes"
        description="All of them open this link. The primary one is shown and copied."
        action={
          canEdit && (
            <Button disabled={link.trashedAt !== null} onClick={() => setAdding(true)}>
              <Plus className="size-4" />
              Add alias
            </Button>
          )
        }
      >
        <SectionRows>
          {codes.map((entry) => (
            <CodeRow key={entry.code} link={link} entry={entry} now={now} />
          ))}
        </SectionRows>
      </Section>
      <Dialog
        open={adding}
        onClose={close}
        title="Add an alias"
        description="It becomes the primary code. The earlier codes keep working."
      >
        <AddAlias id={link.id} publicUrl={domainUrlOf(link)} onClose={close} />
      </Dialog>
    </>
  );
}
