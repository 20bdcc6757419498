import { CloudAlert } from "lucide-react";
import type { ReactNode } from "react";
import { CombinedError } from "urql";
import { Button } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { describeError } from "@/lib/api/errors";

export function PageFailure({ message, children }: { message: string; children: ReactNode }) {
  return (
    <div role="alert" className="pt-[10dvh]">
      <EmptyState icon={CloudAlert} heading="h1" title="This page could not be loaded" description={message}>
        {children}
      </EmptyState>
    </div>
  );
}

export function ErrorPage({ error }: { error: unknown }) {
  return (
    <PageFailure message={describeError(error instanceof CombinedError ? error : undefined)}>
      <Button onClick={() => location.reload()}>Reload</Button>
    </PageFailure>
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
