import { type ReactNode, useState } from "react";
import { Button } from "@/components/button";
import { DialogActions } from "@/components/dialog";
import { Form } from "@/components/form";
import { LoadingState } from "@/components/loading-state";
import { Notice } from "@/components/notice";
import type { Role } from "@/lib/roles";
import { EffectLists } from "./effect-lists";
import { useMemberEffects } from "./use-member-effects";

type Props = {
  userId: string;
  /** Null removes the member. */
  newRole: Role | null;
  action: string;
  /** Resolves to a message if it failed, which keeps the dialog open. */
  onConfirm: () => Promise<string | undefined>;
  onClose: () => void;
  children?: ReactNode;
};

/** Confirms a change to a member, once it has shown what the change will stop. */
export function MemberForm({ userId, newRole, action, onConfirm, onClose, children }: Props) {
  const { effects, loaded, error, reload, recheck } = useMemberEffects(userId, newRole);
  const [errors, setErrors] = useState<{ form?: string }>({});
  const [busy, setBusy] = useState(false);
  const possible = !loaded || (effects !== undefined && !effects.lastOwner);

  async function confirm() {
    if (!loaded || !possible || busy) return;
    setBusy(true);
    setErrors({});
    const failure = (await recheck()) ?? (await onConfirm());
    setBusy(false);
    setErrors({ form: failure });
  }

  function details() {
    if (!loaded) return <LoadingState error={error} onRetry={reload} />;
    if (!effects) return !busy && <Notice>This person is no longer in the team.</Notice>;
    if (!effects.lastOwner) return <EffectLists effects={effects} />;
    return (
      <Notice tone="warning">
        You are the team’s only owner who can sign in. First make somebody else an owner on the Members tab,
        or delete the team on the Team tab.
      </Notice>
    );
  }

  return (
    <Form label={action} errors={errors} onSubmit={confirm} className="flex flex-col gap-4">
      {children}
      {details()}
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        {possible && (
          <Button type="submit" variant="primary" busy={busy || !loaded}>
            {action}
          </Button>
        )}
      </DialogActions>
    </Form>
  );
}
