import { useQuery } from "urql";
import { Badge } from "@/components/badge";
import { LoadingState } from "@/components/loading-state";
import { Row, RowMeta, RowTitle } from "@/components/row";
import { Section, SectionRows } from "@/components/section";
import type { Task } from "@/components/tasks/task";
import { TaskButton } from "@/components/tasks/task-button";
import { graphql } from "@/lib/api/graphql";

const AddressQuery = graphql(`query EmailAddress { security { email pendingEmail hasPassword } }`);

const SetMutation = graphql(`
  mutation SetEmail($address: String!) { payload: emailSet(address: $address) { userErrors { field message } } }
`);

const RemoveMutation = graphql(
  `mutation RemoveEmail { payload: emailRemove { userErrors { field message } } }`,
);

function set(current: string | null): Task {
  return {
    dialog: {
      title: current ? "Change your email address" : "Add an email address",
      description: "We mail you a link. The address counts once you have opened it.",
      submitLabel: "Send link",
      fields: [{ name: "address", label: "Email address", type: "email", required: true }],
    },
    run: (client, { address }) => client.mutation(SetMutation, { address }),
    successMessage: ({ address }) =>
      address.toLowerCase() === current?.toLowerCase()
        ? "That is your address already"
        : `A link is on its way to ${address}`,
  };
}

function sendAgain(address: string): Task {
  return {
    run: (client) => client.mutation(SetMutation, { address }),
    successMessage: `Another link is on its way to ${address}`,
  };
}

/** Setting the address that the account already has drops the one that waits. */
function cancel(pending: string, current: string | null): Task {
  return {
    run: (client) =>
      current ? client.mutation(SetMutation, { address: current }) : client.mutation(RemoveMutation, {}),
    successMessage: `The link to ${pending} no longer works`,
    removesRow: true,
  };
}

function remove(address: string): Task {
  return {
    dialog: {
      title: `Remove ${address}?`,
      description: "No mail about your account, such as a reset link, reaches you without an address.",
      submitLabel: "Remove",
    },
    run: (client) => client.mutation(RemoveMutation, {}),
    successMessage: `Removed ${address}`,
  };
}

type Props = { sendsMail: boolean; allowsPasswords: boolean };

export function EmailAddress({ sendsMail, allowsPasswords }: Props) {
  const [{ data, error }, reload] = useQuery({ query: AddressQuery, requestPolicy: "cache-and-network" });
  const { email = null, pendingEmail = null } = data?.security ?? {};
  // Without mail there is only something to show if an address is left from earlier, or came from the provider.
  if (!sendsMail && !email) return null;
  const resetsPassword = sendsMail && allowsPasswords && data?.security.hasPassword;
  const use = resetsPassword ? "If you forget your password, a reset link goes here. " : "";
  return (
    <Section
      title="Email address"
      description={`${use}Only you and this server’s admins can see it.`}
      action={
        data &&
        sendsMail && (
          <TaskButton size="medium" task={set(email)}>
            {email ? "Change address" : "Add address"}
          </TaskButton>
        )
      }
    >
      {!data && <LoadingState error={error} onRetry={reload} />}
      <SectionRows>
        {email && (
          <Row
            actions={
              <TaskButton task={remove(email)} subject={email}>
                Remove
              </TaskButton>
            }
          >
            <RowTitle>
              {email} <Badge>Confirmed</Badge>
            </RowTitle>
          </Row>
        )}
        {pendingEmail && sendsMail && (
          <Row
            actions={
              <>
                <TaskButton task={sendAgain(pendingEmail)}>Send again</TaskButton>
                <TaskButton task={cancel(pendingEmail, email)} subject={pendingEmail}>
                  Cancel
                </TaskButton>
              </>
            }
          >
            <RowTitle>
              {pendingEmail} <Badge tone="warning">Not confirmed</Badge>
            </RowTitle>
            <RowMeta>
              Open the link in our mail within 24 hours. If you see none, look in your spam folder.
            </RowMeta>
          </Row>
        )}
      </SectionRows>
    </Section>
  );
}
