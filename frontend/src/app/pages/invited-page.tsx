import { getRouteApi, Navigate } from "@tanstack/react-router";
import { MailOpen } from "lucide-react";
import { EmptyState } from "@/components/empty-state";
import { useTeamOffer } from "@/features/auth/use-team-offer";
import { useTicketCheck } from "@/features/auth/use-ticket-check";
import { HomeLink } from "./home-link";

const route = getRouteApi("/member/invited");

/** Shown when a signed-in user opens an invitation link. */
export function InvitedPage() {
  const { viewer } = route.useRouteContext();
  const { invitation } = route.useSearch();
  const { checking, problem } = useTicketCheck("invitation", invitation);
  const { offer } = useTeamOffer(invitation);
  if (offer) return <Navigate to="/join" search={{ token: invitation }} replace />;
  const advice = problem ?? "Opening it has not used it up: pass it on, or sign out and open it again.";
  return (
    <>
      <title>Invitation · Linnet</title>
      <EmptyState
        icon={MailOpen}
        heading="h1"
        title="You already have an account"
        description={
          `An invitation makes a new account, and you are signed in as ${viewer.username}. ` +
          (checking ? "Checking the invitation…" : advice)
        }
      >
        <HomeLink />
      </EmptyState>
    </>
  );
}
