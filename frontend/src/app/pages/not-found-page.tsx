import { Link } from "@tanstack/react-router";
import { Compass } from "lucide-react";
import { buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";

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
        <Link to="/" className={buttonClass()}>
          Go to your links
        </Link>
      </EmptyState>
    </main>
  );
}
