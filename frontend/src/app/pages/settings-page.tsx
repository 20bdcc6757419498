import { getRouteApi } from "@tanstack/react-router";
import { useSettingsTabs } from "@/app/page-tabs";
import { lazyPart } from "@/components/lazy";
import { PageTitle } from "@/components/page-title";
import { currentTab, TabNav } from "@/components/tab-nav";
import { TaskProvider } from "@/components/tasks/task-provider";
import { DeleteAccount } from "@/features/account/delete-account";
import { Profile } from "@/features/account/profile";
import { YourWorkspaces } from "@/features/account/your-workspaces";
import { ApiTokens } from "@/features/api-tokens/api-tokens";
import { ExportSection } from "@/features/link-export/export-section";
import { ImportSection } from "@/features/link-import/import-section";
import { GroupRoles } from "@/features/members/group-roles";
import { LeaveTeam } from "@/features/members/leave-team";
import { Members } from "@/features/members/members";
import { TeamInvitations } from "@/features/members/team-invitations";
import { StorageSection } from "@/features/storage/storage-section";
import { Tags } from "@/features/tags/tags";
import { DeleteTeam } from "@/features/workspace-settings/delete-team";
import { LinkDefaults } from "@/features/workspace-settings/link-defaults";
import { MoveAllLinks } from "@/features/workspace-settings/move-all-links";
import { RenameTeam } from "@/features/workspace-settings/rename-team";
import { ReservedDomains } from "@/features/workspace-settings/reserved-domains";
import { SettingsOwner } from "@/features/workspace-settings/settings-owner";
import { TeamLog } from "@/features/workspace-settings/team-log";
import { useDomains } from "@/lib/api/use-domains";
import { useWorkspace, useWorkspaces } from "@/lib/workspace";
import { SecuritySettings } from "./security-settings";

const route = getRouteApi("/member/settings");
const ConnectTool = lazyPart(async () => (await import("@/features/connect/connect-tool")).ConnectTool);
const Webhooks = lazyPart(async () => (await import("@/features/webhooks/webhooks")).Webhooks);
const ReportSettings = lazyPart(
  async () => (await import("@/features/shared-reports/report-settings")).ReportSettings,
);

export function SettingsPage() {
  const { scope, viewer, instance } = route.useRouteContext();
  const navigate = route.useNavigate();
  const { canEdit, isOwner } = useWorkspace();
  const alone = useWorkspaces().length === 1;
  const tabs = useSettingsTabs();
  const search = route.useSearch();
  const tab = currentTab(tabs, search.tab);
  const ofAccount = tab.id === "account" || tab.id === "security";

  function goToSignIn() {
    scope.renew();
    void navigate({ to: "/sign-in" });
  }

  return (
    <TaskProvider>
      <PageTitle title={`${tab.label} · Settings`} />
      <h1 className="mb-3 text-title">Settings</h1>
      <div className="flex flex-col gap-6">
        <TabNav label="Settings" tabs={tabs} current={tab} />
        {!alone && <SettingsOwner username={ofAccount ? viewer.username : undefined} />}
        {tab.id === "account" && (
          <>
            <Profile username={viewer.username} admin={viewer.admin} />
            {alone ? (
              <>
                <div id="storage">
                  <StorageSection />
                </div>
                <DomainSettings />
              </>
            ) : (
              <YourWorkspaces />
            )}
            <div id="delete">
              <DeleteAccount username={viewer.username} onDeleted={goToSignIn} />
            </div>
          </>
        )}
        {tab.id === "security" && (
          <SecuritySettings
            username={viewer.username}
            sendsMail={instance.sendsMail}
            allowsPasswords={instance.allowsPasswords}
          />
        )}
        {tab.id === "workspace" && <WorkspaceSettings viewerId={viewer.id} />}
        {tab.id === "members" && (
          <>
            <Members viewerId={viewer.id} />
            {isOwner && instance.provider && <GroupRoles />}
            {isOwner && (
              <TeamInvitations
                sendsMail={instance.sendsMail}
                allowsSignUp={instance.signUp === "OPEN" || (instance.signUp === "INVITE" && viewer.admin)}
              />
            )}
          </>
        )}
        {tab.id === "log" && <TeamLog />}
        {tab.id === "tokens" && <ApiTokens viewerId={viewer.id} />}
        {tab.id === "connect" && <ConnectTool />}
        {tab.id === "webhooks" && <Webhooks id={search.webhook} />}
        {tab.id === "tags" && <Tags />}
        {tab.id === "reports" && <ReportSettings sendsMail={instance.sendsMail} />}
        {tab.id === "transfer" && (
          <>
            {canEdit && <ImportSection />}
            <div id="export">
              <ExportSection />
            </div>
          </>
        )}
      </div>
    </TaskProvider>
  );
}

/** Somebody who works alone has no Workspace tab, and needs these only where there is a choice of domains. */
function DomainSettings() {
  if (useDomains().filter((domain) => domain.usable).length < 2) return null;
  return (
    <>
      <LinkDefaults />
      <ReservedDomains />
    </>
  );
}

function WorkspaceSettings({ viewerId }: { viewerId: string }) {
  const { personal, isOwner } = useWorkspace();
  return (
    <>
      {!personal && isOwner && <RenameTeam />}
      {isOwner && <LinkDefaults />}
      {isOwner && <ReservedDomains />}
      <div id="storage">
        <StorageSection />
      </div>
      <MoveAllLinks />
      {!personal && <LeaveTeam viewerId={viewerId} />}
      {!personal && isOwner && <DeleteTeam />}
    </>
  );
}
