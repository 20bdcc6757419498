import { isolate } from "@/lib/format";
import type { Task } from "./task";

/** For an admin's invitation or a team's, which differ only in their mutation. */
export function revokeInvitation(note: string | null, run: Task["run"]): Task {
  const subject = note ? `the invitation “${isolate(note)}”` : "the invitation with no note";
  return {
    dialog: {
      title: `Revoke ${subject}?`,
      description: "Its link stops working at once.",
      submitLabel: "Revoke",
    },
    run,
    successMessage: `Revoked ${subject}`,
  };
}
