import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useClient, useQuery } from "urql";
import { Button, IconButton } from "@/components/button";
import { SetNameField } from "@/components/channels/set-name-field";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Dialog, FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Section, SectionRows } from "@/components/section";
import { type Channel, type ChannelSet, ChannelSetsQuery, SaveChannelSetMutation } from "@/lib/api/channels";
import { errorMessageOf, useSubmit } from "@/lib/api/use-submit";
import { toUtmValues } from "@/lib/channels";
import { isolate } from "@/lib/format";
import { DeleteChannelSetMutation } from "./mutations";

type Props = {
  /** The link's channels that are not hidden. */
  channels: Channel[];
  onApply: (set: ChannelSet) => void;
};

const namesOf = (channels: readonly { name: string }[]) =>
  channels.map(({ name }) => isolate(name)).join(", ");

export function SavedSets({ channels, onApply }: Props) {
  const client = useClient();
  const [{ data }] = useQuery({ query: ChannelSetsQuery, requestPolicy: "cache-and-network" });
  const [saving, setSaving] = useState(false);
  const [deleting, setDeleting] = useState<string>();
  const sets = data?.channelSets ?? [];
  if (sets.length === 0 && channels.length === 0) return null;

  return (
    <Section
      title="Saved sets"
      description="Channels that this workspace can give to any link in one step."
      action={channels.length > 0 && <Button onClick={() => setSaving(true)}>Save these as a set</Button>}
    >
      <SectionRows>
        {sets.map((set) => (
          <li key={set.name} className="flex items-center gap-2">
            <div className="wrap-anywhere min-w-0 flex-1">
              <bdi className="font-medium">{set.name}</bdi>
              <p className="text-caption text-ink-subtle">{namesOf(set.channels)}</p>
            </div>
            <Button size="small" aria-label={`Apply ${set.name}`} onClick={() => onApply(set)}>
              Apply
            </Button>
            <IconButton icon={Trash2} label={`Delete ${set.name}`} onClick={() => setDeleting(set.name)} />
          </li>
        ))}
      </SectionRows>
      <Dialog
        open={saving}
        onClose={() => setSaving(false)}
        title="Save a set"
        description={namesOf(channels)}
      >
        <SaveSet channels={channels} sets={sets} onClose={() => setSaving(false)} />
      </Dialog>
      {deleting !== undefined && (
        <ConfirmDialog
          open
          onClose={() => setDeleting(undefined)}
          title={`Delete the set “${isolate(deleting)}”?`}
          description="Links keep the channels that they got from it."
          action="Delete"
          onConfirm={async () =>
            errorMessageOf(await client.mutation(DeleteChannelSetMutation, { name: deleting }))
          }
        />
      )}
    </Section>
  );
}

type SaveProps = { channels: Channel[]; sets: ChannelSet[]; onClose: () => void };

function SaveSet({ channels, sets, onClose }: SaveProps) {
  const client = useClient();
  const [name, setName] = useState("");
  const { errors, busy, submit } = useSubmit(["name"]);

  async function save() {
    const saved = channels.map((each) => ({
      name: each.name,
      utm: toUtmValues({ ...each.utm, campaign: "" }),
    }));
    if (await submit(client.mutation(SaveChannelSetMutation, { name, channels: saved }))) onClose();
  }

  return (
    <Form label="Saved set" errors={errors} onSubmit={save} className="flex flex-col gap-4">
      <SetNameField label="Name" sets={sets} value={name} error={errors.name} onChange={setName} />
      <FormActions busy={busy} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
