import type { Instance } from "./session";

export type Admission = "first-run" | "open" | "invited" | "needs-admin-link" | "needs-invitation" | "closed";

/** How this visitor can get an account. An invitation works in every mode. */
export function admission(instance: Pick<Instance, "signUp" | "needsAdmin">, invitation?: string): Admission {
  if (invitation) return "invited";
  if (instance.signUp === "OPEN") return instance.needsAdmin ? "first-run" : "open";
  if (instance.needsAdmin) return "needs-admin-link";
  return instance.signUp === "INVITE" ? "needs-invitation" : "closed";
}
