const pending = new Set<Promise<unknown>>();

/** Sends a mutation's request, which counts as pending until it is answered or fails. */
export const fetchMutation: typeof fetch = async (input, init) => {
  const answer = fetch(input, init);
  pending.add(answer);
  try {
    return await answer;
  } finally {
    pending.delete(answer);
  }
};

/** Resolves once the mutations that this tab has sent so far are no longer pending. */
export async function pendingMutations(): Promise<void> {
  await Promise.allSettled(pending);
}
