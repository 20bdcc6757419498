import { Link } from "@tanstack/react-router";
import { buttonClass } from "@/components/button";

/** The way on from a page that has nothing to show. */
export function HomeLink() {
  return (
    <Link to="/" className={buttonClass()}>
      Go to your links
    </Link>
  );
}
