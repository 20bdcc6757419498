import type { VariablesOf } from "gql.tada";
import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Notice } from "@/components/notice";
import { TextField } from "@/components/text-field";
import { showToast, showUndoToast } from "@/components/toasts";
import { undoReplacement } from "@/components/undo-replacement";
import { urlInput } from "@/components/url-input";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { usePreviewQuery } from "@/lib/api/use-preview-query";
import { useSubmit } from "@/lib/api/use-submit";
import { formatLinkCount } from "@/lib/format";
import { PreviewFragment, ReplacePreview } from "./replace-preview";

const PreviewQuery = graphql(
  `query PreviewReplacement($input: ReplaceInput!) {
    linksReplacePreview(input: $input) { ...Replacement userErrors { field message } }
  }`,
  [PreviewFragment],
);

const ReplaceMutation = graphql(`
  mutation Replace($input: ReplaceInput!) {
    payload: linksReplace(input: $input) { replacementId changed skipped userErrors { field message } }
  }
`);

type Scope = Pick<VariablesOf<typeof ReplaceMutation>["input"], "ids" | "filter">;

export function ReplaceForm({ scope, onClose }: { scope: Scope; onClose: () => void }) {
  const client = useClient();
  const [texts, setTexts] = useState({ find: "", replace: "" });
  const input = { ...texts, ...scope };
  const { errors, setErrors, busy, submit } = useSubmit(["find", "replace"]);
  const { data, error, current } = usePreviewQuery(
    PreviewQuery,
    { input },
    (variables) => variables.input.find !== "",
  );
  // Highlight with the texts that the preview was fetched for, not the ones being typed.
  const [previewed, setPreviewed] = useState(texts);
  if (current && previewed !== texts) setPreviewed(texts);
  const preview = texts.find ? data?.linksReplacePreview : undefined;
  const problem = texts.find && error ? describeError(error) : preview?.userErrors[0]?.message;
  // The button is enabled only when the preview matches the current input.
  const count = current && !problem ? (preview?.changed ?? 0) : 0;

  const bind = (name: keyof typeof texts) => ({
    ...urlInput,
    value: texts[name],
    error: errors[name],
    onChange({ target }: { target: { value: string } }) {
      setTexts({ ...texts, [name]: target.value });
      setErrors({});
    },
  });

  async function undo(replacementId: string) {
    const failure = await undoReplacement(client, replacementId);
    if (failure) showToast("Could not undo the replacement", failure);
  }

  async function apply() {
    const result = await submit(client.mutation(ReplaceMutation, { input }));
    if (!result) return;
    const { replacementId, changed, skipped } = result;
    const title = `${formatLinkCount(changed)} changed${skipped > 0 ? `, ${formatLinkCount(skipped)} refused` : ""}`;
    if (replacementId) showUndoToast(title, () => undo(replacementId));
    else showToast(title);
    onClose();
  }

  return (
    <Form label="Find and replace" errors={errors} onSubmit={apply} className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          {...bind("find")}
          label="Find"
          placeholder="old.example.com"
          hint="Plain text, in this letter case."
        />
        <TextField {...bind("replace")} label="Replace with" placeholder="new.example.com" />
      </div>
      {problem ? (
        <Notice tone="danger">{problem}</Notice>
      ) : (
        <ReplacePreview preview={preview} texts={previewed} outdated={!current} />
      )}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={busy} disabled={count === 0 && !busy}>
          {count > 0 ? `Replace in ${formatLinkCount(count)}` : "Replace"}
        </Button>
      </DialogActions>
    </Form>
  );
}
