import type { CombinedError } from "urql";
import { describeError } from "@/lib/api/errors";
import { Button } from "./button";
import { Notice } from "./notice";

/** A loading skeleton, or the error with a retry button if loading failed. */
export function LoadingState({ error, onRetry }: { error?: CombinedError; onRetry: () => void }) {
  if (error) {
    return (
      <div className="flex flex-col items-start gap-3 p-4 sm:p-6">
        <Notice tone="danger">{describeError(error)}</Notice>
        <Button onClick={() => onRetry()}>Try again</Button>
      </div>
    );
  }
  return (
    <div role="status" className="flex flex-col gap-3 p-4 *:rounded-full *:bg-sunken sm:p-6">
      <span className="sr-only">Loading</span>
      <span className="h-4 w-1/3" />
      <span className="h-4 w-2/3" />
      <span className="h-4 w-1/2" />
    </div>
  );
}
