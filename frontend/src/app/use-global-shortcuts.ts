import { useMatch, useNavigate } from "@tanstack/react-router";
import { usePastedUrls, useShortcuts } from "@/features/keyboard/use-shortcuts";
import { createFormEvents } from "@/features/link-create/events";
import { searchFieldEvents } from "@/features/link-list/events";
import { emit } from "@/lib/event-emitter";

/** Keyboard shortcuts and URL pasting for every page. They navigate to the link list when needed. */
export function useGlobalShortcuts(): void {
  const navigate = useNavigate();
  const onList = useMatch({ from: "/member/", shouldThrow: false, select: () => true });

  function showList() {
    if (!onList) void navigate({ to: "/" });
  }

  function create(url?: string) {
    emit(createFormEvents, { url });
    showList();
  }

  usePastedUrls(create);
  useShortcuts({
    c: () => create(),
    "/"() {
      emit(searchFieldEvents, "focus");
      showList();
    },
  });
}
