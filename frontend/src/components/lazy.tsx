import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { diagnoseLoadFailure, type LoadFailure } from "@/lib/load-failure";
import { Button } from "./button";

/** What to tell the person when a part's script did not load, and the button to retry or reload. */
type Recovery = { message: string; action: ReactNode };

const messages: Record<LoadFailure, string> = {
  network: "Check your connection and try again.",
  upgraded: "Linnet has been updated. Reload to get the new version. Drafts are kept, except for passwords.",
  repeated: "Reload to fetch it again. Drafts are kept, except for passwords.",
};

/**
 * A component whose script is fetched when it is first shown, and `fallback` until then. Unlike React's `lazy`,
 * it neither throws nor remembers a failure, so the rest of the screen stays and another attempt can succeed.
 */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  renderFailure: (recovery: Recovery, props: Props) => ReactNode,
) {
  let loaded: ComponentType<Props> | undefined;

  async function fetchScript() {
    loaded ??= await load();
  }

  // biome-ignore lint/correctness/noComponentHookFactories: the factory runs once, at the top of a module.
  function Lazy(props: Props & { fallback?: ReactNode }) {
    const [Loaded, setLoaded] = useState(() => loaded);
    const [failure, setFailure] = useState<LoadFailure>();
    const [retries, setRetries] = useState(0);
    const [busy, setBusy] = useState(false);

    useEffect(() => {
      fetchScript()
        .then(
          () => setLoaded(() => loaded),
          async () => setFailure(await diagnoseLoadFailure(retries > 0)),
        )
        .finally(() => setBusy(false));
    }, [retries]);

    function retry() {
      setBusy(true);
      setRetries(retries + 1);
    }

    if (Loaded) return <Loaded {...props} />;
    if (!failure) return props.fallback;
    const action = (
      <Button size="small" busy={busy} onClick={failure === "network" ? retry : () => location.reload()}>
        {failure === "network" ? "Try again" : "Reload"}
      </Button>
    );
    return renderFailure({ message: messages[failure], action }, props);
  }

  // The router calls this before it shows a page. A failure is reported when the page is shown.
  return Object.assign(Lazy, { preload: () => fetchScript().catch(() => undefined) });
}

/** A lazy part of a page. A failure is shown in its place. */
export function lazyPart<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return lazyComponent(load, ({ message, action }) => (
    <div role="alert" className="flex flex-wrap items-center gap-3 rounded-control bg-sunken px-3 py-2.5">
      <p className="flex-1 basis-56 text-ink-muted">
        <strong className="font-medium text-ink">This part could not be loaded.</strong> {message}
      </p>
      {action}
    </div>
  ));
}

/** A lazy dialog or menu, which is mounted only while it is open. A failure is shown above the page. */
export function lazyDialog<Props extends { onClose: () => void }>(load: () => Promise<ComponentType<Props>>) {
  return lazyComponent(load, ({ message, action }, { onClose }) => (
    <div role="alert" className="card fixed inset-x-4 top-16 z-50 mx-auto max-w-sm p-4 shadow-overlay">
      <p className="font-medium">This could not be opened</p>
      <p className="text-ink-muted">{message}</p>
      <div className="mt-3 flex justify-end gap-2">
        <Button variant="ghost" size="small" onClick={() => onClose()}>
          Close
        </Button>
        {action}
      </div>
    </div>
  ));
}
