import { useEffect, useRef, useState } from "react";
import { type Ending, type Job, runImport } from "./run-import";
import type { Tally } from "./import-stats";

const paintInterval = 100;

type Progress = { job: Job; tally?: Tally; ending?: Ending };

/** Runs a job until it ends, another takes its place, or the component goes. */
export function useRun(job: Job) {
  const [progress, setProgress] = useState<Progress>();
  const [lastTally, setLastTally] = useState<Tally>();
  const controller = useRef<AbortController>(null);

  useEffect(() => {
    const own = new AbortController();
    controller.current = own;
    let tally: Tally | undefined;
    let replaced = false;

    function paint(ending?: Ending) {
      if (replaced || !(tally || ending)) return;
      setProgress({ job, tally, ending });
      if (tally) setLastTally(tally);
    }

    const timer = setInterval(() => paint(), paintInterval);
    void runImport(job, own.signal, (next) => {
      tally = next;
    }).then((ending) => {
      clearInterval(timer);
      paint(ending);
    });
    return () => {
      replaced = true;
      own.abort();
    };
  }, [job]);

  const current = progress?.job === job ? progress : undefined;
  return {
    tally: current?.tally,
    /** Absent while it runs. */
    ending: current?.ending,
    /** Of an earlier job until this one has its own, so that the screen need not go blank. */
    lastTally,
    stop: () => controller.current?.abort(),
  };
}

export type Run = ReturnType<typeof useRun>;
