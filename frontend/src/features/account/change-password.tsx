import { useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { Form } from "@/components/form";
import { Section, SectionBody } from "@/components/section";
import { SuccessMessage } from "@/components/success-message";
import { TextField } from "@/components/text-field";
import { graphql } from "@/lib/api/graphql";
import { useSubmit } from "@/lib/api/use-submit";

const ChangePasswordMutation = graphql(`
  mutation ChangePassword($currentPassword: String!, $newPassword: String!) {
    payload: passwordChange(currentPassword: $currentPassword, newPassword: $newPassword) {
      userErrors { field message }
    }
  }
`);

export function ChangePassword({ username }: { username: string }) {
  const client = useClient();
  const { errors, busy, submit } = useSubmit(["currentPassword", "newPassword"]);
  const [done, setDone] = useState(false);

  async function change(form: HTMLFormElement) {
    const values = new FormData(form);
    setDone(false);
    const request = client.mutation(ChangePasswordMutation, {
      currentPassword: String(values.get("currentPassword")),
      newPassword: String(values.get("newPassword")),
    });
    if (!(await submit(request))) return;
    form.reset();
    setDone(true);
  }

  return (
    <Section
      title="Password"
      description="Changing it signs you out everywhere else. API tokens keep working."
    >
      <SectionBody>
        <Form label="Change password" errors={errors} onSubmit={change} className="flex flex-col gap-4">
          {/* Tells password managers whose password this is. */}
          <input hidden readOnly autoComplete="username" value={username} />
          <div className="grid gap-5 sm:grid-cols-2">
            <TextField
              label="Current password"
              name="currentPassword"
              type="password"
              autoComplete="current-password"
              required
              error={errors.currentPassword}
            />
            <TextField
              label="New password"
              name="newPassword"
              type="password"
              autoComplete="new-password"
              required
              hint="At least 8 characters."
              error={errors.newPassword}
            />
          </div>
          <div className="flex flex-wrap items-center gap-3">
            <Button type="submit" variant="primary" busy={busy}>
              Change password
            </Button>
            <SuccessMessage>{done && "Password changed"}</SuccessMessage>
          </div>
        </Form>
      </SectionBody>
    </Section>
  );
}
