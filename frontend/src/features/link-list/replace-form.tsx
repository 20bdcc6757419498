import type { VariablesOf } from "gql.tada";
import { type ReactNode, useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Checkbox } from "@/components/checkbox";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { urlInput } from "@/components/input-props";
import { Notice } from "@/components/notice";
import { TextField } from "@/components/text-field";
import { showToast, showUndoToast } from "@/components/toasts";
import { SkippedFragment, showSkippedLinks, undoReplacement } from "@/components/undo-replacement";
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

const ReplaceMutation = graphql(
  `mutation Replace($input: ReplaceInput!, $requestKey: String) {
    payload: linksReplace(input: $input, requestKey: $requestKey) {
      replacementId changed leftInTrash ...Skipped userErrors { field message }
    }
  }`,
  [SkippedFragment],
);

type Scope = Pick<VariablesOf<typeof ReplaceMutation>["input"], "ids" | "filter">;

type Props = { scope: Scope; initialFind?: string; onClose: () => void; children?: ReactNode };

export function ReplaceForm({ scope, initialFind = "", onClose, children }: Props) {
  const client = useClient();
  const [texts, setTexts] = useState({ find: initialFind, replace: "" });
  const [includeTrashed, setIncludeTrashed] = useState(false);
  const input = {
    ...texts,
    ...scope,
    ignoreHostCase: true,
    // Selected links are changed even if they are in the trash.
    includeTrashed: includeTrashed || Boolean(scope.ids),
  };
  // A prefilled Find needs a replacement first, or the preview would offer to delete that text.
  const isReady = ({ find, replace }: typeof texts) =>
    find !== "" && (find !== initialFind || replace !== "");
  const { errors, setErrors, busy, submit } = useSubmit(["find", "replace"]);
  const { data, error, current } = usePreviewQuery(PreviewQuery, { input }, (variables) =>
    isReady(variables.input),
  );
  // Highlight with the texts that the preview was fetched for, not the ones being typed.
  const [previewed, setPreviewed] = useState(texts);
  if (current && previewed !== texts) setPreviewed(texts);
  const preview = isReady(texts) ? data?.linksReplacePreview : undefined;
  const problem = isReady(texts) && error ? describeError(error) : preview?.userErrors[0]?.message;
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
    if (failure) showUndoToast("Could not undo the replacement", () => undo(replacementId), failure);
  }

  async function apply() {
    const result = await submit(client.mutation(ReplaceMutation, { input }));
    if (!result) return;
    const { replacementId, changed, leftInTrash } = result;
    const left = leftInTrash > 0 ? `, ${formatLinkCount(leftInTrash)} in the trash left alone` : "";
    const title = `${formatLinkCount(changed)} changed${left}`;
    if (replacementId) showUndoToast(title, () => undo(replacementId));
    else showToast(title);
    showSkippedLinks(result);
    onClose();
  }

  return (
    <Form label="Find and replace" errors={errors} onSubmit={apply} className="flex flex-col gap-4">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          {...bind("find")}
          label="Find"
          placeholder="old.example.com"
          hint="Plain text. Letter case matters, except in the host."
        />
        <TextField {...bind("replace")} label="Replace with" placeholder="new.example.com" />
      </div>
      {children}
      {problem ? (
        <Notice tone="danger">{problem}</Notice>
      ) : (
        <ReplacePreview preview={preview} texts={previewed} outdated={!current} />
      )}
      {(includeTrashed || Boolean(preview?.leftInTrash)) && (
        <Checkbox label="Also replace in the trash" checked={includeTrashed} onChange={setIncludeTrashed} />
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
