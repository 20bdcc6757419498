import type { Instance } from "./session";

export type Admission = "first-run" | "open" | "invited" | "needs-admin-link" | "needs-invitation" | "closed";

/** How this visitor can get an account. Closed sign-up honours only the first admin's invitation. */
export function admission(instance: Pick<Instance, "signUp" | "needsAdmin">, invitation?: string): Admission {
  if (instance.signUp === "CLOSED" && !instance.needsAdmin) return "closed";
  if (invitation) return "invited";
  if (instance.signUp === "OPEN") return instance.needsAdmin ? "first-run" : "open";
  return instance.needsAdmin ? "needs-admin-link" : "needs-invitation";
}
