import { CloudAlert } from "lucide-react";
import { CombinedError } from "urql";
import { Button } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { describeError } from "@/lib/api/errors";

export function ErrorPage({ error }: { error: unknown }) {
  const description = describeError(error instanceof CombinedError ? error : undefined);
  return (
    <div role="alert" className="pt-[10dvh]">
      <EmptyState
        icon={CloudAlert}
        heading="h1"
        title="This page could not be loaded"
        description={description}
      >
        {/* A full reload also recovers from script chunks that an upgrade has removed. */}
        <Button onClick={() => location.reload()}>Reload</Button>
      </EmptyState>
    </div>
  );
}

/** The error page for a failed layout, which has rendered no <main> of its own. */
export function LayoutErrorPage({ error }: { error: unknown }) {
  return (
    <main>
      <ErrorPage error={error} />
    </main>
  );
}
