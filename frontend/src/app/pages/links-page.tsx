import { getRouteApi } from "@tanstack/react-router";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { lazyPart } from "@/components/lazy";
import { PageTitle } from "@/components/page-title";
import { FetchingHint } from "@/features/fetching/fetching-hint";
import { singleKeyShortcuts } from "@/features/keyboard/preference";
import { useShortcuts } from "@/features/keyboard/use-shortcuts";
import { BookmarkletButton } from "@/features/link-create/bookmarklet-button";
import { CreateLinkForm } from "@/features/link-create/create-link-form";
import { createFormEvents } from "@/features/link-create/events";
import { ExportButton } from "@/features/link-export/export-button";
import { ImportButton } from "@/features/link-import/import-button";
import { listEvents } from "@/features/link-list/events";
import { rememberSearch } from "@/features/link-list/last-search";
import { LinkList } from "@/features/link-list/link-list";
import { type ChangeSearch, parseListSearch, toFilter, withChanges } from "@/features/link-list/list-search";
import { emit } from "@/lib/event-emitter";
import { optionalText } from "@/lib/search-params";
import { useWorkspace, useWorkspaces } from "@/lib/workspace";

const route = getRouteApi("/member/");

const PrivacyNotice = lazyPart(
  async () => (await import("@/features/click-privacy/privacy-notice")).PrivacyNotice,
);

// Inferring this return type would need the route's types, which need this page's. They would all become `any`.
export function LinksPage(): ReactNode {
  const { viewer, instance } = route.useRouteContext();
  const { canEdit } = useWorkspace();
  const search = route.useSearch();
  const navigate = route.useNavigate();
  usePrefill(search);
  useEffect(() => rememberSearch(viewer.id, search), [viewer.id, search]);
  const singleKeys = useSyncExternalStore(singleKeyShortcuts.subscribe, singleKeyShortcuts.get);
  useShortcuts({ j: () => emit(listEvents, "next-row"), k: () => emit(listEvents, "previous-row") });

  const undecided = {
    visitors: instance.visitorCounting === "UNDECIDED",
    countries: instance.builtinCountries === "UNDECIDED",
  };

  const change: ChangeSearch = (changes, { replace } = {}) =>
    navigate({
      search: (current) => withChanges(parseListSearch(current), changes),
      replace,
      resetScroll: false,
    });

  return (
    <>
      <PageTitle title="Links" />
      {viewer.admin && (undecided.visitors || undecided.countries) && <PrivacyNotice {...undecided} />}
      <Heading />
      <CreateLinkForm userId={viewer.id} publicUrl={instance.publicUrl} />
      <div className={canEdit ? "mt-6" : "mt-3"}>
        <LinkList search={search} onChange={change} singleKeys={singleKeys}>
          {canEdit && <ImportButton />}
          <ExportButton filter={toFilter(search)} />
        </LinkList>
      </div>
      {viewer.admin && instance.fetching === "UNDECIDED" && <FetchingHint />}
    </>
  );
}

/** Says where a new link goes, to anyone who has a choice. */
function Heading() {
  const { name, personal, canEdit } = useWorkspace();
  const hasTeams = useWorkspaces().length > 1;
  return (
    <div className="mb-2 flex min-h-8 items-center justify-between gap-2 sm:-mt-3">
      <h1 className="wrap-anywhere text-heading">
        {canEdit ? "Shorten a link" : "Links"}
        {hasTeams && (
          <>
            {" "}
            in <bdi className="text-accent-ink">{personal ? "your personal workspace" : name}</bdi>
          </>
        )}
      </h1>
      {canEdit && <BookmarkletButton />}
    </div>
  );
}

/** Moves what a bookmarklet, a share or Duplicate brings from the URL to the form, so a reload does not repeat it. */
function usePrefill(search: Record<string, unknown>) {
  const navigate = route.useNavigate();
  const url = optionalText(search.url);
  const title = optionalText(search.title);
  const text = optionalText(search.text);
  const duplicate = optionalText(search.duplicate);
  useEffect(() => {
    if (!url && !title && !text && !duplicate) return;
    emit(createFormEvents, { url, title, text, duplicate });
    void navigate({ search: parseListSearch, replace: true });
  }, [url, title, text, duplicate, navigate]);
}
