import type { ComponentType } from "react";
import { lazyComponent } from "@/components/lazy";
import { PageFailure } from "./pages/error-page";

type Load = () => Promise<ComponentType>;

/** A lazy page inside a layout. A failure leaves the header, and the way back, in place. */
export function lazyPage(load: Load) {
  return lazyComponent(load, ({ message, action }) => <PageFailure message={message}>{action}</PageFailure>);
}

/** A lazy layout, or a page outside the layouts, which has rendered no <main> if it fails. */
export function lazyLayout(load: Load) {
  return lazyComponent(load, ({ message, action }) => (
    <main>
      <PageFailure message={message}>{action}</PageFailure>
    </main>
  ));
}
