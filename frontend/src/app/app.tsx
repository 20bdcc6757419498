import { CSPProvider } from "@base-ui/react/csp-provider";
import { RouterProvider } from "@tanstack/react-router";
import { OutageBanner } from "@/features/connection/outage-banner";
import { router } from "./router";

export function App() {
  return (
    <CSPProvider disableStyleElements>
      <OutageBanner />
      <RouterProvider router={router} />
    </CSPProvider>
  );
}
