import { useState } from "react";
import { useClient } from "urql";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { TagChip, type TagColor, tagColors } from "@/components/tag-chip";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { classNames } from "@/lib/class-names";

const ColorMutation = graphql(`
  mutation SetTagColor($name: String!, $color: TagColor!) {
    payload: tagSetColor(name: $name, color: $color) { userErrors { field message } }
  }
`);

const colorNames: Record<TagColor, string> = {
  GRAY: "Grey",
  RED: "Red",
  ORANGE: "Orange",
  YELLOW: "Yellow",
  GREEN: "Green",
  TEAL: "Teal",
  BLUE: "Blue",
  PURPLE: "Purple",
  PINK: "Pink",
};

type Props = { name: string; color: TagColor; onClose: () => void };

export function ColorTag({ name, color: saved, onClose }: Props) {
  const client = useClient();
  const [color, setColor] = useState(saved);
  const { errors, busy, submit } = useSubmit([]);

  async function save() {
    if (await submit(client.mutation(ColorMutation, { name, color }))) onClose();
  }

  return (
    <Form label="Colour tag" errors={errors} onSubmit={save} className="flex flex-col gap-4">
      <fieldset className="grid grid-cols-2 gap-2 sm:grid-cols-3">
        <legend className="sr-only">Colour</legend>
        {tagColors.map((option) => (
          <label
            key={option}
            className={classNames(
              "flex h-11 cursor-pointer items-center gap-2 rounded-control border px-3",
              "hover:border-line-strong has-checked:border-ink",
            )}
          >
            <input
              type="radio"
              name="color"
              className="size-4 shrink-0 accent-ink"
              checked={option === color}
              onChange={() => setColor(option)}
            />
            <TagChip name={colorNames[option]} color={option} />
          </label>
        ))}
      </fieldset>
      <FormActions busy={busy} onCancel={onClose}>
        Save
      </FormActions>
    </Form>
  );
}
