import { useState } from "react";
import { useClient } from "urql";
import { FormActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { Notice } from "@/components/notice";
import { SelectField } from "@/components/select-field";
import { TextField } from "@/components/text-field";
import { outsideWorkspace } from "@/lib/api/account";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";
import { useWorkspaces } from "@/lib/workspace";

const DeleteAccountMutation = graphql(`
  mutation DeleteAccount($password: String, $moveLinksTo: ID) {
    payload: accountDelete(password: $password, moveLinksTo: $moveLinksTo) { userErrors { field message } }
  }
`);

const unchosen = "";
const noHandover = "none";

type Props = {
  /** Whether the operator forbids deleting an account that has links. */
  keepsLinks: boolean;
  /** Without a password, the server asks for a recent sign-in. */
  asksForPassword: boolean;
  onCancel: () => void;
  onDeleted: () => void;
};

export function DeletionForm({ keepsLinks, asksForPassword, onCancel, onDeleted }: Props) {
  const client = useClient();
  const { errors, setErrors, busy, submit } = useSubmit(asksForPassword ? ["password"] : []);
  const teams = useWorkspaces().filter(({ personal }) => !personal);
  const editableTeams = teams.filter(({ canEdit }) => canEdit);
  // Neither showing private links to a team nor stopping them is a safe default.
  const [choice, setChoice] = useState(editableTeams.length > 0 ? unchosen : noHandover);
  const [choiceError, setChoiceError] = useState<string>();
  const handsOver = choice !== unchosen && choice !== noHandover;

  async function confirm(form: HTMLFormElement) {
    if (choice === unchosen) {
      setChoiceError("Choose what happens to your personal links.");
      return setErrors({ form: undefined });
    }
    const password = asksForPassword ? String(new FormData(form).get("password")) : null;
    const variables = { password, moveLinksTo: handsOver ? choice : null };
    if (await submit(client.mutation(DeleteAccountMutation, variables, outsideWorkspace))) onDeleted();
  }

  const hints: Record<string, string | undefined> = {
    [unchosen]: undefined,
    [noHandover]: keepsLinks ? undefined : "They stop working at once, and nobody can use their codes again.",
  };
  const handoverHint = "They go on working. Every member will see them, with their history and clicks.";

  return (
    <Form label="Confirm deletion" errors={errors} onSubmit={confirm} className="flex flex-col gap-4">
      {keepsLinks && !handsOver && !errors.form && (
        <Notice>
          This server does not delete an account that has links. Hand them over to a team, or first delete
          them for good.
        </Notice>
      )}
      {editableTeams.length > 0 ? (
        <SelectField
          label="Your personal links"
          value={choice}
          options={[
            { value: unchosen, label: "Choose…" },
            ...editableTeams.map(({ id, name }) => ({ value: id, label: `Hand them over to ${name}` })),
            { value: noHandover, label: keepsLinks ? "I have none" : "Delete them" },
          ]}
          hint={handsOver ? handoverHint : hints[choice]}
          error={choiceError}
          onChange={(value) => {
            setChoice(value);
            setChoiceError(undefined);
          }}
        />
      ) : (
        teams.length > 0 &&
        !keepsLinks && <Notice tone="warning">Your personal links stop working at once.</Notice>
      )}
      {asksForPassword && (
        <TextField
          label="Your password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
          error={errors.password}
        />
      )}
      <FormActions busy={busy} onCancel={onCancel}>
        {handsOver ? "Hand over and delete" : "Delete for good"}
      </FormActions>
    </Form>
  );
}
