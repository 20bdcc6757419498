import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { type LinkDetails, LinkDetailsFragment } from "@/lib/api/link-details";
import { useSubmit } from "@/lib/api/use-submit";
import { classNames } from "@/lib/class-names";
import { utmSourceEffect } from "./utm-source";

const AddChannelsMutation = graphql(
  `mutation AddChannels($id: ID!, $channels: [String!]!, $utmSource: Boolean!) {
    payload: linkChannelsAdd(id: $id, channels: $channels, utmSource: $utmSource) {
      link { ...LinkDetails }
      userErrors { field message }
    }
  }`,
  [LinkDetailsFragment],
);

const common = "newsletter linkedin x bluesky mastodon instagram facebook youtube reddit tiktok".split(" ");

export function AddChannels({ link, onClose }: { link: LinkDetails; onClose: () => void }) {
  const client = useClient();
  const [picked, setPicked] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [utmSource, setUtmSource] = useState(false);
  const { errors, setErrors, busy, submit } = useSubmit(["channels"]);
  const exists = (name: string) => link.codes.some(({ channel }) => channel === name.toLowerCase());
  const suggestions = common.filter((name) => !exists(name));
  const { exception } = utmSourceEffect(link);

  function toggle(name: string) {
    setPicked(picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name]);
  }

  async function add() {
    const channels = [...picked, ...typed.split(",").map((name) => name.trim())].filter(Boolean);
    if (channels.length === 0) return setErrors({ channels: "Choose a channel, or type its name." });
    const repeated = typed.split(",").find((name) => exists(name.trim()));
    if (repeated) return setErrors({ channels: `The link already has the channel “${repeated.trim()}”.` });
    if (await submit(client.mutation(AddChannelsMutation, { id: link.id, channels, utmSource }))) onClose();
  }

  return (
    <Form label="New channels" errors={errors} onSubmit={add} className="flex flex-col gap-4">
      <fieldset aria-label="Suggestions" className="flex flex-wrap gap-1.5 empty:hidden">
        {suggestions.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={picked.includes(name)}
            onClick={() => toggle(name)}
            className={classNames(
              "h-8 min-w-10 rounded-full border border-line-strong px-3 font-medium hover:bg-sunken",
              "aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent",
              "forced-colors:aria-pressed:underline",
            )}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <TextField
        label="Other channels"
        placeholder="podcast, poster"
        autoComplete="off"
        autoCapitalize="none"
        hint="Separate names with commas."
        value={typed}
        error={errors.channels}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Checkbox
        label="Add utm_source with the channel’s name to the destination"
        checked={utmSource}
        onChange={setUtmSource}
      />
      <p aria-live="polite" className="text-caption text-warning wrap-anywhere empty:sr-only">
        {utmSource && exception}
      </p>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Add channels
        </Button>
      </DialogActions>
    </Form>
  );
}
