import type { Task } from "@/components/tasks/task";
import { graphql } from "@/lib/api/graphql";
import { formatCount, formatCountOf } from "@/lib/format";
import { type Comparison, ComparisonFragment } from "./comparison";

const PayloadFragment = graphql(
  `fragment ComparisonResult on ComparisonPayload @_unmask {
    comparison { ...ComparisonDetails }
    userErrors { field message }
  }`,
  [ComparisonFragment],
);

export const StartMutation = graphql(
  `mutation StartComparison($input: ComparisonInput!) {
    payload: comparisonStart(input: $input) { ...ComparisonResult }
  }`,
  [PayloadFragment],
);

const StopMutation = graphql(
  "mutation StopComparison($id: ID!) { payload: comparisonStop(id: $id) { ...ComparisonResult } }",
  [PayloadFragment],
);

const ResumeMutation = graphql(
  "mutation ResumeComparison($id: ID!) { payload: comparisonResume(id: $id) { ...ComparisonResult } }",
  [PayloadFragment],
);

const DeleteMutation = graphql(`
  mutation DeleteComparison($id: ID!) { payload: comparisonDelete(id: $id) { userErrors { field message } } }
`);

const AdoptMutation = graphql(
  `mutation AdoptDifference($id: ID!, $codeId: ID!) {
    payload: comparisonAdopt(id: $id, codeId: $codeId) { ...ComparisonResult }
  }`,
  [PayloadFragment],
);

const AdoptAllMutation = graphql(`
  mutation AdoptDifferences($id: ID!, $after: ID) {
    payload: comparisonAdoptAll(id: $id, after: $after) { adopted refused next userErrors { field message } }
  }
`);

export const stop = (id: string): Task => ({
  run: (client) => client.mutation(StopMutation, { id }),
  successMessage: "Stopped the comparison",
});

export const resume = (id: string): Task => ({
  run: (client) => client.mutation(ResumeMutation, { id }),
  successMessage: "Resumed the comparison",
});

export const remove = (id: string): Task => ({
  dialog: {
    title: "Delete this comparison?",
    description: "Its results are deleted. No link changes.",
    submitLabel: "Delete",
  },
  run: (client) => client.mutation(DeleteMutation, { id }),
  successMessage: "Deleted the comparison",
});

export const adopt = (id: string, codeId: string, code: string): Task => ({
  run: (client) => client.mutation(AdoptMutation, { id, codeId }),
  successMessage: `/${code} now leads where it did before`,
  removesRow: true,
});

export function adoptAll({ id, different }: Comparison, onDone: () => void): Task {
  const totals = { adopted: 0, refused: 0 };
  return {
    dialog: {
      title: `Adopt ${formatCountOf(different, "difference")}?`,
      description:
        "These links will lead where the old service does. A link that was edited since it was compared " +
        "stays as it is. Each link's history can undo the change.",
      submitLabel: "Adopt all",
    },
    async run(client) {
      totals.refused = 0;
      let after: string | undefined;
      for (;;) {
        const result = await client.mutation(AdoptAllMutation, { id, after });
        const payload = result.data?.payload;
        totals.adopted += payload?.adopted ?? 0;
        totals.refused += payload?.refused ?? 0;
        if (!payload?.next) return result;
        after = payload.next;
      }
    },
    successMessage: () =>
      `Adopted ${formatCount(totals.adopted)}` +
      (totals.refused > 0 ? `, and left ${formatCount(totals.refused)}. The list says why.` : ""),
    onDone,
  };
}
