import { useState } from "react";

/** The state of a dialog around its action. A failure stays in `errors.form`, and success closes the dialog. */
export function useDialogAction(onClose: () => void) {
  const [errors, setErrors] = useState<{ form?: string }>({});
  const [busy, setBusy] = useState(false);

  /** `action` resolves to a message if it failed. */
  async function run(action: Promise<string | undefined>) {
    setBusy(true);
    const failure = await action;
    setBusy(false);
    setErrors(failure ? { form: failure } : {});
    if (!failure) onClose();
  }

  return { errors, setErrors, busy, run };
}
