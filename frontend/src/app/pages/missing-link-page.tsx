import { useLocation } from "@tanstack/react-router";
import { FolderOutput, Unlink } from "lucide-react";
import { useLinkElsewhere } from "@/app/use-link-elsewhere";
import { buttonClass } from "@/components/button";
import { EmptyState } from "@/components/empty-state";
import { PageTitle } from "@/components/page-title";
import { type Workspace, workspaceHref } from "@/lib/workspace";
import { HomeLink } from "./home-link";

export function MissingLinkPage({ id }: { id: string }) {
  const elsewhere = useLinkElsewhere(id);
  if (elsewhere === undefined) return null;
  if (elsewhere) return <LinkElsewhere workspace={elsewhere} />;
  return (
    <>
      <PageTitle title="Link not found" />
      <EmptyState
        icon={Unlink}
        heading="h1"
        title="Link not found"
        description="It was deleted for good, or it belongs to another account or workspace."
      >
        <HomeLink />
      </EmptyState>
    </>
  );
}

/** Leads to the same page of the link in the workspace that has it now. */
export function LinkElsewhere({ workspace }: { workspace: Workspace }) {
  const { href } = useLocation();
  return (
    <div className="wrap-anywhere">
      <PageTitle title="Link in another workspace" />
      <EmptyState
        icon={FolderOutput}
        heading="h1"
        title={`This link is in ${workspace.personal ? "your personal workspace" : workspace.name}`}
        description="A link that is moved keeps its codes, history and clicks."
      >
        <a href={workspaceHref(workspace, href)} className={buttonClass({ variant: "primary" })}>
          Open it there
        </a>
      </EmptyState>
    </div>
  );
}
