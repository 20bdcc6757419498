import { useMatch, useNavigate } from "@tanstack/react-router";
import { usePastedUrls, useShortcuts } from "@/features/keyboard/use-shortcuts";
import { createRequests } from "@/features/link-create/events";
import { searchRequests } from "@/features/link-list/events";
import { send } from "@/lib/event-emitter";

/** Keys and pasting that work on every page, and lead to the list if need be. */
export function useGlobalInput(): void {
  const navigate = useNavigate();
  const onList = useMatch({ from: "/member/", shouldThrow: false, select: () => true });

  function showList() {
    if (!onList) void navigate({ to: "/" });
  }

  function create(url?: string) {
    send(createRequests, { url });
    showList();
  }

  usePastedUrls(create);
  useShortcuts({
    c: () => create(),
    "/"() {
      send(searchRequests, "focus");
      showList();
    },
  });
}
