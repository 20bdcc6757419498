import { useCallback, useEffect, useState } from "react";

/** Loads something once, outside the API client. `load` must be the same function on every render. */
export function useLoaded<Value extends object>(load: () => Promise<Value>) {
  const [value, setValue] = useState<Value | "failed">();
  const reload = useCallback(() => void load().then(setValue, () => setValue("failed")), [load]);
  useEffect(reload, [reload]);
  return [value, reload] as const;
}
