import { useClient } from "urql";
import { Switch } from "@/components/switch";
import { showToast } from "@/components/toasts";
import { describeError } from "@/lib/api/errors";
import { graphql } from "@/lib/api/graphql";
import { inOrder } from "@/lib/api/pending-mutations";

const LinkSetEnabledMutation = graphql(`
  mutation LinkSetEnabled($id: ID!, $enabled: Boolean!) {
    linkSetEnabled(id: $id, enabled: $enabled) {
      link { id enabled status }
      userErrors { message }
    }
  }
`);

export function EnabledSwitch({ id, code, enabled }: { id: string; code: string; enabled: boolean }) {
  const client = useClient();

  async function change(next: boolean) {
    const { data, error } = await client.mutation(LinkSetEnabledMutation, { id, enabled: next }, inOrder);
    if (data?.linkSetEnabled.link) return;
    showToast(
      `Could not switch ${code} ${next ? "on" : "off"}`,
      data?.linkSetEnabled.userErrors[0]?.message ?? describeError(error),
    );
  }

  return <Switch label={`Enable ${code}`} tabIndex={-1} checked={enabled} onChange={change} />;
}
