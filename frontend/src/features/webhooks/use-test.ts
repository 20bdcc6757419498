import { useState } from "react";
import { useClient } from "urql";
import { graphql } from "@/lib/api/graphql";
import { errorMessageOf } from "@/lib/api/use-submit";
import { DeliveryFragment, describeAnswer, wasDelivered } from "./delivery";

const TestMutation = graphql(
  `mutation TestWebhook($id: ID!) {
    payload: webhookTest(id: $id) { delivery { ...Delivery } userErrors { field message } }
  }`,
  [DeliveryFragment],
);

/** Sends a test, and says how it went. */
export function useTest(id: string) {
  const client = useClient();
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<{ success?: string; failure?: string }>({});

  async function send() {
    setBusy(true);
    setOutcome({});
    const result = await client.mutation(TestMutation, { id });
    setBusy(false);
    const delivery = result.data?.payload.delivery;
    if (!delivery) setOutcome({ failure: errorMessageOf(result) });
    else if (wasDelivered(delivery))
      setOutcome({ success: `The test was delivered: ${describeAnswer(delivery)}` });
    else setOutcome({ failure: `The test failed: ${describeAnswer(delivery)}` });
  }

  return { ...outcome, busy, send, clear: () => setOutcome({}) };
}
