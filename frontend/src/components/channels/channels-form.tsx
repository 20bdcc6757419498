import { type ClipboardEvent, useId, useRef, useState } from "react";
import { useClient, useQuery } from "urql";
import { Checkbox } from "@/components/checkbox";
import { FormActions } from "@/components/dialog";
import { DisclosureButton } from "@/components/disclosure-button";
import { Form } from "@/components/form";
import { literalInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import { showToast } from "@/components/toasts";
import { ToggleChips } from "@/components/toggle-chips";
import { type ChannelSet, ChannelSetsQuery, SaveChannelSetMutation } from "@/lib/api/channels";
import { useSubmit } from "@/lib/api/use-submit";
import { commonChannels, type UtmKey, utmKeys } from "@/lib/channels";
import { formatLinkCount, isolate } from "@/lib/format";
import { applyChannels } from "./apply-channels";
import { DraftFields } from "./draft-fields";
import { SetNameField } from "./set-name-field";
import { useChannelDrafts } from "./use-channel-drafts";

type Props = {
  ids: string[];
  /** The link and the channels that it has, if the form is on its page. */
  link?: { id: string; channels: readonly { name: string }[] };
  /** Makes it a short form, for this set alone. */
  onlySet?: ChannelSet;
  initialCampaign?: string;
  onClose: () => void;
};

const usualKeys: readonly UtmKey[] = ["source", "medium", "content"];

/** Adds channels to one link or many, and can save them as a set. */
export function ChannelsForm({ ids, link, onlySet, initialCampaign = "", onClose }: Props) {
  // The form can be sent again with these, if only saving the set failed.
  const added = useRef<string[]>([]);
  const client = useClient();
  const panelId = useId();
  const [{ data }] = useQuery({ query: ChannelSetsQuery, requestPolicy: "cache-and-network" });
  const sets = data?.channelSets ?? [];
  const choice = useChannelDrafts(onlySet);
  const [withUtm, setWithUtm] = useState(true);
  const [campaign, setCampaign] = useState(initialCampaign);
  const [setName, setSetName] = useState("");
  const [expanded, setExpanded] = useState(false);

  const { drafts } = choice;
  const withCodes = ids.length === 1;
  // A set that came through the API may have further values, which must not be applied unseen.
  const isShown = (key: UtmKey) =>
    usualKeys.includes(key) || choice.set?.channels.some(({ utm }) => utm[key]);
  const shownKeys = withUtm ? utmKeys.filter(isShown) : [];
  const rowFields = drafts.flatMap((_, index) =>
    ["code", ...shownKeys.map((key) => `utm.${key}`)].map((field) => `channels.${index}.${field}`),
  );
  const { errors, setErrors, busy, submit } = useSubmit<string>([
    "channels",
    "campaign",
    "name",
    ...rowFields,
  ]);
  if (!expanded && rowFields.some((field) => errors[field])) setExpanded(true);
  const inSet = choice.set?.channels.map(({ name }) => name) ?? [];
  const isNew = (name: string) => !inSet.includes(name) && !link?.channels.some((each) => each.name === name);

  /** A field of one line would join the lines of a pasted list with spaces, and so into one name. */
  function pasteNames(event: ClipboardEvent<HTMLInputElement>) {
    const names = event.clipboardData
      .getData("text")
      .trim()
      .split(/\s*[\t\r\n]\s*/);
    if (names.length < 2) return;
    event.preventDefault();
    const field = event.currentTarget;
    field.setRangeText(names.join(", "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    choice.setTyped(field.value);
  }

  async function add() {
    if (drafts.length === 0) return setErrors({ channels: "Choose a channel, or type its name." });
    const newNames = drafts
      .map(({ name }) => name)
      .filter((name) => ![...inSet, ...added.current].includes(name));
    const channels = drafts.map(({ name, code, utm }) => ({
      name,
      code: code.trim(),
      utm: withUtm ? utm : null,
    }));
    // Somebody may have added one of them since the page was loaded, and its values would be replaced.
    const requireNew = link ? newNames : null;
    const input = { channels, campaign: withUtm ? campaign : null, requireNew };
    if (!(await submit(applyChannels(client, { ids, input, withLinks: link !== undefined })))) return;
    added.current.push(...newNames);
    if (setName.trim()) {
      const variables = { name: setName, channels: channels.map(({ name, utm }) => ({ name, utm })) };
      if (!(await submit(client.mutation(SaveChannelSetMutation, variables)))) return;
    }
    if (!link) showToast(`Channels added to ${formatLinkCount(ids.length)}`);
    onClose();
  }

  return (
    <Form label="New channels" errors={errors} onSubmit={add} className="flex flex-col gap-4">
      {!onlySet && (
        <ToggleChips
          label="Saved sets"
          names={sets.map(({ name }) => name)}
          pressed={choice.set ? [choice.set.name] : []}
          onToggle={(name) =>
            choice.chooseSet(name === choice.set?.name ? undefined : sets.find((set) => set.name === name))
          }
        />
      )}
      {choice.set && (
        <p className="wrap-anywhere -mt-2 text-caption text-ink-subtle">
          {inSet.map(isolate).join(", ")}. A channel that is there already gets the set’s values.
        </p>
      )}
      {!onlySet && (
        <>
          <ToggleChips
            label="Common channels"
            names={commonChannels.filter((name) => isNew(name) || choice.picked.includes(name))}
            pressed={choice.picked}
            onToggle={choice.togglePicked}
          />
          <TextField
            {...literalInput}
            label="Other channels"
            placeholder="poster station, poster campus"
            hint="Separate names with commas."
            value={choice.typed}
            error={errors.channels}
            onChange={(event) => choice.setTyped(event.target.value)}
            onPaste={pasteNames}
          />
        </>
      )}
      <Checkbox label="Add UTM values to the destination" checked={withUtm} onChange={setWithUtm} />
      <div className="flex flex-col gap-4 sm:flex-row">
        {withUtm && (
          <TextField
            {...literalInput}
            label="Campaign"
            placeholder="spring-launch"
            hint="The utm_campaign of all these channels. Optional."
            autoFocus={onlySet !== undefined}
            value={campaign}
            error={errors.campaign}
            onChange={(event) => setCampaign(event.target.value)}
          />
        )}
        {!onlySet && (
          <SetNameField
            label="Also save as a set (optional)"
            sets={sets}
            value={setName}
            error={errors.name}
            onChange={setSetName}
          />
        )}
      </div>
      {drafts.length > 0 && (withCodes || withUtm) && (
        <div>
          <DisclosureButton
            label={[withCodes && "Codes", withUtm && "UTM values"].filter(Boolean).join(" and ")}
            controls={panelId}
            open={expanded}
            onChange={(open) => {
              setErrors({});
              setExpanded(open);
            }}
          />
          <div id={panelId} hidden={!expanded} className="mt-2 flex flex-col gap-3">
            {drafts.map((draft, index) => (
              <DraftFields
                key={draft.name}
                draft={draft}
                withCode={withCodes}
                utmKeys={shownKeys}
                errorOf={(field) => errors[`channels.${index}.${field}`]}
                onChange={choice.edit}
              />
            ))}
          </div>
        </div>
      )}
      <FormActions busy={busy} onCancel={onClose}>
        {drafts.length > 1 ? `Add ${drafts.length} channels` : "Add channel"}
      </FormActions>
    </Form>
  );
}
