import { Link } from "@tanstack/react-router";

/** It keeps the page that was asked for, and drops the token of a reset or sign-in link. */
export function BackToSignIn() {
  return (
    <Link to="/sign-in" search={({ next, invitation }) => ({ next, invitation })} className="text-link">
      Back to sign-in
    </Link>
  );
}
