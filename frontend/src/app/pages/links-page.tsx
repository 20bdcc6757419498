import { getRouteApi } from "@tanstack/react-router";
import { ConnectionStatus } from "@/features/connection/connection-status";
import { CreateLinkForm } from "@/features/link-create/create-link-form";
import { LinkList } from "@/features/link-list/link-list";

const route = getRouteApi("/member/");

export function LinksPage() {
  const { api, viewer, instance } = route.useRouteContext();
  const search = route.useSearch();
  const navigate = route.useNavigate();
  return (
    <>
      <title>Links · Linnet</title>
      <h1 className="mb-4 text-title">Shorten a link</h1>
      <CreateLinkForm userId={viewer.id} publicUrl={instance.publicUrl} />
      <div className="mt-8 sm:mt-10">
        <LinkList
          search={search}
          onSearchChange={(next) => navigate({ search: next })}
          status={<ConnectionStatus store={api.socketStatus} />}
        />
      </div>
    </>
  );
}
