import { Reference } from "./reference";
import { RequestForm } from "./request-form";
import { ResponsePanel } from "./response";
import { useRun } from "./use-run";

export function Explorer({ onMutation }: { onMutation: () => void }) {
  const { run, start, stop } = useRun();
  return (
    <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-[1fr_1fr_24rem]">
      <RequestForm
        listening={run.state === "listening"}
        onStop={stop}
        onRun={async (request, kind, authorization) => {
          await start(request, kind === "subscription", authorization);
          if (kind === "mutation") onMutation();
        }}
      />
      <ResponsePanel run={run} />
      <Reference />
    </div>
  );
}
