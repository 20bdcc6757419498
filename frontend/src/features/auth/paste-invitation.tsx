import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { literalInput } from "@/components/input-props";
import { TextField } from "@/components/text-field";
import type { FormErrors } from "@/lib/api/errors";
import { invitationTokenIn } from "./invitation-token";

export function PasteInvitation() {
  const navigate = useNavigate();
  const [errors, setErrors] = useState<FormErrors<"invitation">>({});

  function open(form: HTMLFormElement) {
    const invitation = invitationTokenIn(String(new FormData(form).get("invitation")));
    if (!invitation) return setErrors({ invitation: "Paste the link that you were sent." });
    void navigate({ to: "/sign-up", search: (current) => ({ ...current, invitation }) });
  }

  return (
    <Form label="Use an invitation" errors={errors} onSubmit={open} className="mt-4 flex flex-col gap-4">
      <TextField label="Invitation link" name="invitation" {...literalInput} error={errors.invitation} />
      <Button type="submit">Continue</Button>
    </Form>
  );
}
