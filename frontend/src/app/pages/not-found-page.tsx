import { Compass } from "lucide-react";
import { EmptyState } from "@/components/empty-state";
import { HomeLink } from "./home-link";

export function NotFoundPage() {
  return (
    <main className="pt-[10dvh]">
      <title>Page not found · Linnet</title>
      <EmptyState
        icon={Compass}
        heading="h1"
        title="Page not found"
        description="The app has no page at this address."
      >
        <HomeLink />
      </EmptyState>
    </main>
  );
}
