import type { Task } from "@/components/tasks/task";
import { graphql } from "@/lib/api/graphql";
import { reasonField } from "./block-tasks";
import { SoleOwnerNotice } from "./sole-owner-notice";

const SetDisabled = graphql(`
  mutation SetUserDisabled($id: ID!, $disabled: Boolean!) {
    payload: userSetDisabled(id: $id, disabled: $disabled) { userErrors { field message } }
  }
`);

const SetAdmin = graphql(`
  mutation SetUserAdmin($id: ID!, $admin: Boolean!) {
    payload: userSetAdmin(id: $id, admin: $admin) { userErrors { field message } }
  }
`);

const CreateResetLink = graphql(`
  mutation CreateResetLink($id: ID!) {
    payload: userResetLinkCreate(id: $id) { url userErrors { field message } }
  }
`);

const ClearSecondFactor = graphql(`
  mutation ClearSecondFactor($id: ID!) { payload: userSecondFactorClear(id: $id) { userErrors { field message } } }
`);

const BlockLinks = graphql(`
  mutation BlockUserLinks($id: ID!, $reason: String!) {
    payload: userLinksBlock(id: $id, reason: $reason) { userErrors { field message } }
  }
`);

const UnblockLinks = graphql(`
  mutation UnblockUserLinks($id: ID!) { payload: userLinksUnblock(id: $id) { userErrors { field message } } }
`);

type User = { id: string; username: string };

export function disable({
  id,
  username,
  soleOwnerOf = [],
}: User & { soleOwnerOf?: readonly { name: string }[] }): Task {
  return {
    dialog: {
      title: `Disable ${username}?`,
      description:
        "The account cannot sign in, and its sessions and API tokens stop at once. Its " +
        "links keep working unless you block them. Invitations and reset links that it made become void.",
      submitLabel: "Disable",
      children: <SoleOwnerNotice username={username} teams={soleOwnerOf} />,
    },
    run: (client) => client.mutation(SetDisabled, { id, disabled: true }),
    successMessage: `Disabled ${username}`,
  };
}

export function enable({ id, username }: User): Task {
  return {
    run: (client) => client.mutation(SetDisabled, { id, disabled: false }),
    successMessage: `Enabled ${username}`,
  };
}

export function promote({ id, username }: User): Task {
  return {
    dialog: {
      title: `Make ${username} an admin?`,
      description: "Admins see everybody’s links, and can block them and manage every account, yours too.",
      submitLabel: "Make admin",
    },
    run: (client) => client.mutation(SetAdmin, { id, admin: true }),
    successMessage: `${username} is an admin`,
  };
}

export function demote({ id, username }: User): Task {
  return {
    dialog: {
      title: `Remove ${username} as an admin?`,
      description:
        "The account and its links stay. Invitations and reset links that it made become void. " +
        "Only another admin can give the role back.",
      submitLabel: "Remove as admin",
    },
    run: (client) => client.mutation(SetAdmin, { id, admin: false }),
    successMessage: `${username} is no longer an admin`,
  };
}

export function resetPassword({ id, username }: User): Task {
  return {
    dialog: {
      title: `Make a password-reset link for ${username}?`,
      description: "Whoever has it can choose the account’s password. It replaces any earlier link.",
      submitLabel: "Make link",
    },
    run: (client) => client.mutation(CreateResetLink, { id }),
    returnsSecret: true,
    successMessage: `Pass this link to ${username}`,
    successDetail: "It is shown only now, and works once within 24 hours. Revoke it under Password resets.",
  };
}

export function clearSecondFactor({ id, username }: User): Task {
  return {
    dialog: {
      title: `Clear the second factor of ${username}?`,
      description:
        "The account then signs in without a code, and its app and recovery codes stop working. " +
        "First make sure that it is its owner who asks. This goes into the audit log.",
      submitLabel: "Clear second factor",
    },
    run: (client) => client.mutation(ClearSecondFactor, { id }),
    successMessage: `Cleared the second factor of ${username}`,
  };
}

export function blockLinks({ id, username }: User): Task {
  return {
    dialog: {
      title: `Block all links of ${username}?`,
      description:
        "That includes any that it made in teams. Visitors see a notice instead. " +
        "To stop new links too, disable the account.",
      submitLabel: "Block all links",
      fields: [reasonField()],
    },
    run: (client, { reason }) => client.mutation(BlockLinks, { id, reason }),
    successMessage: `Blocked the links of ${username}`,
  };
}

export function unblockLinks({ id, username }: User): Task {
  return {
    dialog: {
      title: `Unblock all links of ${username}?`,
      description: "This includes those that were blocked one by one. Links to a blocked host stay blocked.",
      submitLabel: "Unblock all links",
    },
    run: (client) => client.mutation(UnblockLinks, { id }),
    successMessage: `Unblocked the links of ${username}`,
  };
}
