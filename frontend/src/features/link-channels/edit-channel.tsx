import { useState } from "react";
import { useClient } from "urql";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { literalInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import type { Channel } from "@/lib/api/channels";
import type { LinkDetails } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";
import { toUtmValues, type UtmValues, utmKeys, utmLabels } from "@/lib/channels";
import { displayUrl } from "@/lib/format";
import { domainUrlOf } from "@/lib/short-url";
import { UpdateChannelMutation } from "./mutations";

type Props = { link: LinkDetails; channel: Channel; onClose: () => void };

/** Holds and sends only what is edited, so that a change from elsewhere to another field is kept. */
export function EditChannel({ link, channel, onClose }: Props) {
  const client = useClient();
  const [name, setName] = useState<string>();
  const [code, setCode] = useState<string>();
  const [utmEdits, setUtmEdits] = useState<Partial<UtmValues>>();
  const { errors, busy, submit } = useSubmit([
    "name",
    "code",
    ...utmKeys.map((key) => `utm.${key}` as const),
  ]);
  const utm = toUtmValues({ ...channel.utm, ...utmEdits });
  const address = `${displayUrl(domainUrlOf(link))}/${code?.trim() || channel.code.code}`;

  async function save() {
    const input = { name, code: code?.trim(), utm: utmEdits && utm };
    const variables = { id: link.id, channel: channel.name, input };
    if (await submit(client.mutation(UpdateChannelMutation, variables))) onClose();
  }

  return (
    <Form label="Channel" errors={errors} onSubmit={save} className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          {...literalInput}
          label="Name"
          hint="Past clicks follow a new name."
          value={name ?? channel.name}
          error={errors.name}
          onChange={(event) => setName(event.target.value)}
        />
        <TextField
          {...literalInput}
          label="Code"
          hint={<bdi>{address}</bdi>}
          value={code ?? channel.code.code}
          error={errors.code}
          onChange={(event) => setCode(event.target.value)}
        />
      </div>
      <fieldset className="min-w-0">
        <legend className="font-semibold">UTM values</legend>
        <p className="text-ink-muted">
          Each replaces the destination’s own. Where one is empty, the destination keeps its own.
          {channel.code.utmSource && " If neither has a source, this channel sends its name."}
        </p>
        <div className="mt-3 grid grid-cols-2 gap-4 sm:grid-cols-3">
          {utmKeys.map((key) => (
            <TextField
              {...literalInput}
              key={key}
              label={utmLabels[key]}
              value={utm[key]}
              error={errors[`utm.${key}`]}
              onChange={(event) => setUtmEdits({ ...utmEdits, [key]: event.target.value })}
            />
          ))}
        </div>
      </fieldset>
      <FormActions busy={busy} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
