import { useRef, useState } from "react";
import { useClient } from "urql";
import { Button } from "@/components/button";
import { ConfirmDialog } from "@/components/confirm-dialog";
import { Notice } from "@/components/notice";
import { SuccessMessage } from "@/components/success-message";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { showToast } from "@/components/toasts";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { isolate } from "@/lib/format";
import { webhookName } from "@/lib/webhook-name";
import { reloadWorkspaces } from "@/lib/workspace";
import { EditDialog } from "./edit-dialog";
import { RotateDialog } from "./rotate-dialog";
import { useTest } from "./use-test";
import { type Webhook, WebhookFragment } from "./webhook";

const SetEnabledMutation = graphql(
  `mutation SetWebhookEnabled($id: ID!, $enabled: Boolean!) {
    payload: webhookSetEnabled(id: $id, enabled: $enabled) {
      webhook { ...WebhookDetails }
      userErrors { field message }
    }
  }`,
  [WebhookFragment],
);

const DeleteMutation = graphql(`
  mutation DeleteWebhook($id: ID!) { payload: webhookDelete(id: $id) { userErrors { field message } } }
`);

export function WebhookActions({ webhook, onDeleted }: { webhook: Webhook; onDeleted: () => void }) {
  const { id, state, format } = webhook;
  const client = useClient();
  const test = useTest(id);
  const rotateButton = useRef<HTMLButtonElement>(null);
  const [dialog, setDialog] = useState<"edit" | "rotate" | "delete">();
  const close = () => setDialog(undefined);
  const active = state === "ACTIVE";

  const toggle: Task = {
    run: () => client.mutation(SetEnabledMutation, { id, enabled: !active }),
    successMessage: active ? "Webhook paused" : "Webhook switched on",
  };

  function edit() {
    // An earlier test's result would look like that of the new address.
    test.clear();
    setDialog("edit");
  }

  async function remove() {
    const failure = errorMessageOf(await client.mutation(DeleteMutation, { id }));
    if (failure) return failure;
    onDeleted();
    showToast("Webhook deleted");
    void reloadWorkspaces(client);
  }

  return (
    <div className="flex flex-col">
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" busy={test.busy} onClick={test.send}>
          Send a test
        </Button>
        <TaskButton task={toggle} size="medium">
          {active ? "Pause" : "Switch on"}
        </TaskButton>
        <Button onClick={edit}>Edit</Button>
        {format !== "SLACK" && (
          <Button ref={rotateButton} onClick={() => setDialog("rotate")}>
            Rotate secret
          </Button>
        )}
        <Button onClick={() => setDialog("delete")}>Delete</Button>
      </div>
      <div className={test.success || test.failure ? "mt-4" : undefined}>
        <SuccessMessage>{test.success}</SuccessMessage>
        {test.failure && <Notice tone="danger">{test.failure}</Notice>}
      </div>
      {dialog === "edit" && <EditDialog webhook={webhook} onClose={close} />}
      {dialog === "rotate" && <RotateDialog id={id} onClose={close} finalFocus={rotateButton} />}
      {dialog === "delete" && (
        <ConfirmDialog
          open
          onClose={close}
          title={`Delete ${isolate(webhookName(webhook))}?`}
          description="It stops sending at once, and its deliveries are deleted too. This cannot be undone."
          action="Delete webhook"
          onConfirm={remove}
        />
      )}
    </div>
  );
}
