import { useState } from "react";
import type { CombinedError } from "urql";
import { describeError, type FormErrors, formErrors } from "./errors";

type Payload = { userErrors: readonly { field: string | null; message: string }[] };

/** The result of a mutation whose one field has the alias `payload`. */
type Outcome<Result extends Payload> = { data?: { payload: Result }; error?: CombinedError };

/** Why the mutation failed, or undefined if it did not. */
export function errorMessageOf({ data, error }: Outcome<Payload>): string | undefined {
  return data ? data.payload.userErrors[0]?.message : describeError(error);
}

/** The state of a form around its mutation. `submit` resolves to the payload, or to undefined on failure. */
export function useSubmit<const Field extends string>(fields: readonly Field[]) {
  const [errors, setErrors] = useState<FormErrors<Field>>({});
  const [busy, setBusy] = useState(false);

  async function submit<Result extends Payload>(request: PromiseLike<Outcome<Result>>) {
    setBusy(true);
    setErrors({});
    const { data, error } = await request;
    setBusy(false);
    if (data?.payload.userErrors.length === 0) return data.payload;
    setErrors(formErrors(fields, data?.payload.userErrors, error));
    return undefined;
  }

  return { errors, setErrors, busy, submit };
}
