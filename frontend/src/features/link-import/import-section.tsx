import { Link } from "@tanstack/react-router";
import { buttonClass } from "@/components/button";
import { Section } from "@/components/section";

export function ImportSection() {
  return (
    <Section
      title="Import"
      description="Bring links from another shortener, a spreadsheet or a list."
      action={
        <Link to="/import" className={buttonClass()}>
          Import links
        </Link>
      }
    />
  );
}
