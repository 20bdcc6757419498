import { getRouteApi } from "@tanstack/react-router";
import { adminTabs } from "@/app/page-tabs";
import { currentTab, TabNav } from "@/components/tab-nav";
import { TaskProvider } from "@/components/tasks/task-provider";
import type { View } from "@/features/admin/admin-search";
import { AllLinks } from "@/features/admin/all-links";
import { AuditLog } from "@/features/admin/audit-log";
import { Backups } from "@/features/admin/backups";
import { BlockedHosts } from "@/features/admin/blocked-hosts";
import { BlocklistFiles } from "@/features/admin/blocklist-files";
import { DefaultStorageLimit } from "@/features/admin/default-storage-limit";
import { Domains } from "@/features/admin/domains";
import { Invitations } from "@/features/admin/invitations";
import { Mails } from "@/features/admin/mails";
import { Overview } from "@/features/admin/overview";
import { Reports } from "@/features/admin/reports";
import { ResetLinks } from "@/features/admin/reset-links";
import { SecondFactorRequirement } from "@/features/admin/second-factor-requirement";
import { useHasTeams } from "@/features/admin/use-has-teams";
import { useReportCount } from "@/features/admin/use-report-count";
import { Users } from "@/features/admin/users";
import { Workspaces } from "@/features/admin/workspaces";
import { PrivacySettings } from "@/features/click-privacy/privacy-settings";
import { FetchingSetting } from "@/features/fetching/fetching-setting";

const route = getRouteApi("/member/admin");

export function AdminPage() {
  const { scope, viewer, instance } = route.useRouteContext();
  const navigate = route.useNavigate();
  const search = route.useSearch();
  const reportCount = useReportCount();
  const hasTeams = useHasTeams(true);
  const tabs = adminTabs({
    workspaces: hasTeams || search.tab === "workspaces",
    resets: instance.allowsPasswords || search.tab === "resets",
    mail: instance.sendsMail || search.tab === "mail",
  });
  const tab = currentTab(tabs, search.tab);

  const view: View = {
    search,
    onChange: (changes, options) =>
      void navigate({
        search: (current) => ({ ...current, after: undefined, before: undefined, ...changes }),
        resetScroll: false,
        ...options,
      }),
  };

  function handleSelfDemoted() {
    scope.renew();
    void navigate({ to: "/", replace: true });
  }

  return (
    <TaskProvider>
      <title>{`${tab.label} · Admin · Linnet`}</title>
      <h1 className="mb-3 text-title">Admin</h1>
      <div className="flex flex-col gap-6">
        <TabNav label="Admin" tabs={tabs} current={tab} counts={{ reports: reportCount }} />
        {tab.id === "overview" && (
          <>
            <Overview signUp={instance.signUp} providerName={instance.provider?.name} />
            <Backups />
            <FetchingSetting />
            <PrivacySettings />
            <SecondFactorRequirement />
            <DefaultStorageLimit />
          </>
        )}
        {tab.id === "reports" && <Reports view={view} viewerId={viewer.id} />}
        {tab.id === "links" && <AllLinks view={view} />}
        {tab.id === "users" && (
          <Users
            view={view}
            allowsPasswords={instance.allowsPasswords}
            viewerId={viewer.id}
            onSelfDemoted={handleSelfDemoted}
          />
        )}
        {tab.id === "workspaces" && <Workspaces view={view} />}
        {tab.id === "invitations" && (
          <Invitations closed={instance.signUp === "CLOSED"} sendsMail={instance.sendsMail} />
        )}
        {tab.id === "resets" && <ResetLinks view={view} />}
        {tab.id === "mail" && <Mails view={view} sendsMail={instance.sendsMail} />}
        {tab.id === "domains" && <Domains />}
        {tab.id === "blocklists" && (
          <>
            <BlockedHosts view={view} />
            <BlocklistFiles />
          </>
        )}
        {tab.id === "record" && <AuditLog view={view} />}
      </div>
    </TaskProvider>
  );
}
