import { Copy, Plus } from "lucide-react";
import { useId, useState } from "react";
import { Button } from "@/components/button";
import { ChannelsForm } from "@/components/channels/channels-form";
import { Dialog } from "@/components/dialog";
import { DisclosureButton } from "@/components/disclosure-button";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import { Section, SectionRows } from "@/components/section";
import { showToast } from "@/components/toasts";
import { type Channel, type ChannelSet, LinkChannelsQuery } from "@/lib/api/channels";
import type { LinkDetails } from "@/lib/api/link-details";
import { useFollowedQuery } from "@/lib/api/use-followed-query";
import { useLiveCodes } from "@/lib/api/use-live-codes";
import { channelsAsText } from "@/lib/channels";
import { copyText } from "@/lib/clipboard";
import { isolate } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { isWebUrl } from "@/lib/utm";
import { useWorkspace } from "@/lib/workspace";
import { ChannelRow } from "./channel-row";
import { EditChannel } from "./edit-channel";
import { SavedSets } from "./saved-sets";

export function LinkChannels({ link, liveClicks }: { link: LinkDetails; liveClicks: number }) {
  const [{ data, error }, reload] = useFollowedQuery({
    query: LinkChannelsQuery,
    variables: { id: link.id },
    linkId: link.id,
  });
  useLiveCodes(link, liveClicks);
  if (data) return <Channels link={link} channels={data.link?.channels ?? []} />;
  return <LoadingState error={error} onRetry={reload} />;
}

async function copyAll(channels: Channel[]) {
  const text = channelsAsText(channels);
  if (await copyText(text)) showToast("Copied", "Paste the list into a mail or a spreadsheet.");
  else showToast("The browser did not allow copying", text);
}

function Channels({ link, channels }: { link: LinkDetails; channels: Channel[] }) {
  const { canEdit } = useWorkspace();
  const now = useNow();
  const hiddenId = useId();
  const [adding, setAdding] = useState<{ set?: ChannelSet }>();
  const [editing, setEditing] = useState<Channel>();
  const [showsHidden, setShowsHidden] = useState(false);
  const editable = canEdit && link.trashedAt === null;
  const shown = channels.filter(({ hidden }) => !hidden);
  const hidden = channels.filter((channel) => channel.hidden);
  const destinations = link.variants.length > 0 ? link.variants : [link];

  const rows = (entries: Channel[]) => (
    <SectionRows>
      {entries.map((channel) => (
        <ChannelRow
          key={channel.name}
          link={link}
          channel={channel}
          now={now}
          onEdit={editable ? () => setEditing(channel) : undefined}
        />
      ))}
    </SectionRows>
  );

  return (
    <div className="flex flex-col gap-6">
      {!destinations.every(({ url }) => isWebUrl(url)) && (
        <Notice>A destination that is not a web page gets no UTM values. Channels still count clicks.</Notice>
      )}
      {link.rules.length > 0 && (
        <Notice>Rules send some visitors to other destinations, which get the same UTM values.</Notice>
      )}
      <Section
        title="Channels"
        description={
          canEdit
            ? "Give each place where you share the link its own code, and see which one brings the clicks."
            : "A channel is a code for one place where the link is shared, with its own count."
        }
        action={
          <div className="flex gap-2">
            {shown.length > 0 && (
              <Button onClick={() => copyAll(shown)}>
                <Copy className="size-4" />
                Copy all
              </Button>
            )}
            {canEdit && (
              <Button disabled={!editable} onClick={() => setAdding({})}>
                <Plus className="size-4" />
                Add channels
              </Button>
            )}
          </div>
        }
      >
        {rows(shown)}
        {hidden.length > 0 && (
          <>
            <div className="flex flex-wrap items-center gap-x-2 border-t px-3 py-2 sm:px-5">
              <DisclosureButton
                label={`${hidden.length} hidden`}
                controls={hiddenId}
                open={showsHidden}
                onChange={setShowsHidden}
              />
              <p className="text-caption text-ink-subtle">Their codes keep working.</p>
            </div>
            <div id={hiddenId}>{showsHidden && rows(hidden)}</div>
          </>
        )}
      </Section>
      {editable && <SavedSets channels={shown} onApply={(set) => setAdding({ set })} />}
      {adding && (
        <Dialog
          open
          wide
          onClose={() => setAdding(undefined)}
          title={adding.set ? `Apply ${isolate(adding.set.name)}` : "Add channels"}
          description="Each channel gets its own code and its own count."
        >
          <ChannelsForm
            ids={[link.id]}
            link={{ id: link.id, channels }}
            onlySet={adding.set}
            initialCampaign={shown.findLast(({ utm }) => utm.campaign)?.utm.campaign ?? undefined}
            onClose={() => setAdding(undefined)}
          />
        </Dialog>
      )}
      {editing && (
        <Dialog
          open
          wide
          onClose={() => setEditing(undefined)}
          title={`Edit ${isolate(editing.name)}`}
          description="Its earlier codes keep working, and send the same values."
        >
          <EditChannel
            link={link}
            channel={channels.find(({ name }) => name === editing.name) ?? editing}
            onClose={() => setEditing(undefined)}
          />
        </Dialog>
      )}
    </div>
  );
}
