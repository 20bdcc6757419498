import { getRouteApi } from "@tanstack/react-router";
import { useReloadSession } from "@/app/use-reload-session";
import { Explorer } from "@/features/explorer/explorer";
import { appUrls } from "@/lib/app-urls";
import { useWorkspaceIfMember, workspaceLabel } from "@/lib/workspace";
import { addressedWorkspaceId } from "@/lib/workspace-address";
import { ApiFrame } from "../layouts/api-frame";

const route = getRouteApi("/explorer");

export function ExplorerPage() {
  const { viewer } = route.useRouteContext();
  const workspace = useWorkspaceIfMember();

  // A mutation may change anything that the app has cached, even who is signed in.
  const reloadSession = useReloadSession();

  return (
    <ApiFrame title="API explorer">
      <p className="wrap-anywhere mt-1 mb-5 text-ink-muted">
        Requests go to <code className="text-caption text-ink">{appUrls(document.baseURI).endpoint}</code> and
        act on your real links.{" "}
        {viewer ? `You are signed in as ${viewer.username}.` : "You are not signed in."}
        {viewer &&
          addressedWorkspaceId.get() &&
          (workspace
            ? ` The workspace is ${workspaceLabel(workspace)}.`
            : " You are not in the workspace of this address.")}
      </p>
      <Explorer onMutation={reloadSession} />
    </ApiFrame>
  );
}
