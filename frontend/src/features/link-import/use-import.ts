import { useEffect, useRef, useState } from "react";
import type { ImportStats } from "./import-stats";
import { type ImportResult, type Job, runImport } from "./run-import";

const renderInterval = 100;

type Progress = { job: Job; sentBytes?: number; stats?: ImportStats; result?: ImportResult };

/** Runs an import job until it ends, the job changes, or the component unmounts. */
export function useImport(job: Job) {
  const [progress, setProgress] = useState<Progress>();
  const [lastStats, setLastStats] = useState<ImportStats>();
  const controller = useRef<AbortController>(null);

  useEffect(() => {
    const own = new AbortController();
    controller.current = own;
    let sentBytes: number | undefined;
    let stats: ImportStats | undefined;
    let replaced = false;

    function flushProgress(result?: ImportResult) {
      if (replaced) return;
      setProgress({ job, sentBytes, stats, result });
      if (stats) setLastStats(stats);
    }

    const timer = setInterval(() => flushProgress(), renderInterval);
    void runImport(job, own.signal, {
      onSent: (bytes) => {
        sentBytes = bytes;
      },
      onStats: (next) => {
        stats = next;
      },
    }).then((result) => {
      clearInterval(timer);
      flushProgress(result);
    });
    return () => {
      replaced = true;
      own.abort();
    };
  }, [job]);

  const current = progress?.job === job ? progress : undefined;
  return {
    /** Absent if the upload cannot be measured. */
    sentBytes: current?.sentBytes,
    stats: current?.stats,
    /** Absent while it runs. */
    result: current?.result,
    /** The previous job's stats until this job has some, so that the screen does not go blank. */
    lastStats,
    stop: () => controller.current?.abort(),
  };
}

export type ImportRun = ReturnType<typeof useImport>;
