import type { ResultOf } from "gql.tada";
import { useSyncExternalStore } from "react";
import type { Client } from "urql";
import { outsideWorkspace } from "./api/account";
import { graphql } from "./api/graphql";
import { appUrls } from "./app-urls";
import { readStored, wholeTab, writeStored } from "./storage";
import { createStore } from "./store";
import { addressedWorkspaceId, workspaceBasepath } from "./workspace-address";

const WorkspacesQuery = graphql(`query Workspaces { workspaces { id name personal role stoppedWebhooks } }`);

export type Workspace = ResultOf<typeof WorkspacesQuery>["workspaces"][number] & {
  canEdit: boolean;
  isOwner: boolean;
};

/** The account's workspaces, with the personal one first. */
export const workspaces = createStore<Workspace[]>([]);

/** Set by `goHome`. The page then stays as it is until the next one has loaded. */
let leaving = false;

/** Call after a change to a workspace's name or to the user's memberships. Resolves to the error, if it failed. */
export async function reloadWorkspaces(client: Client) {
  const context = { ...outsideWorkspace, requestPolicy: "network-only" } as const;
  const { data, error } = await client.query(WorkspacesQuery, {}, context);
  if (error || !data) return error ?? new Error("the workspaces query returned nothing");
  const loaded = data.workspaces.map((each) => ({
    ...each,
    canEdit: each.role !== "VIEWER",
    isOwner: each.role === "OWNER",
  }));
  if (!leaving && JSON.stringify(loaded) !== JSON.stringify(workspaces.get())) workspaces.set(loaded);
  return undefined;
}

export function useWorkspaces(): Workspace[] {
  return useSyncExternalStore(workspaces.subscribe, workspaces.get);
}

/** The workspace that this tab's address names, if it is one of these. */
export function addressedWorkspace(all: Workspace[]): Workspace | undefined {
  const id = addressedWorkspaceId.get();
  return all.find((each) => (id ? each.id === id : each.personal));
}

/** This tab's workspace, or undefined if the user is not in it. */
export function useWorkspaceIfMember(): Workspace | undefined {
  return addressedWorkspace(useWorkspaces());
}

/** This tab's workspace, for anything inside the member layout. */
export function useWorkspace(): Workspace {
  const workspace = useWorkspaceIfMember();
  if (!workspace) throw new Error("useWorkspace is used outside the member layout");
  return workspace;
}

type Target = { id: string; personal: boolean };

/** The address of a page in a workspace, for a plain <a>: the router's <Link> stays in this tab's workspace. */
export function workspaceHref({ id, personal }: Target, path = "/"): string {
  return workspaceBasepath(personal ? undefined : id, appUrls(document.baseURI).basepath) + path;
}

const arrivalKey = `${wholeTab}arrival`;

type GoOptions = {
  replace?: boolean;
  /** Shown on the new page, since a toast would go with this one. */
  message?: string;
};

/** Loads a page of another workspace. */
export function goToWorkspace(target: Target, path = "/", { replace, message }: GoOptions = {}): void {
  if (message) writeStored("sessionStorage", arrivalKey, message);
  if (replace) location.replace(workspaceHref(target, path));
  else location.assign(workspaceHref(target, path));
}

/** Returns the message of `goToWorkspace`, once. */
export function takeArrivalMessage(): string | null {
  const message = readStored("sessionStorage", arrivalKey);
  writeStored("sessionStorage", arrivalKey, null);
  return message;
}

/** Loads the personal workspace in place of a team that is gone. It never resolves, so a form stays busy. */
export function goHome(message: string): Promise<never> {
  leaving = true;
  goToWorkspace({ id: "", personal: true }, "/", { replace: true, message });
  return new Promise(() => {});
}

/** A personal workspace is named after its account, which would read as a person in a list of teams. */
export function workspaceLabel({ name, personal }: { name: string; personal: boolean }): string {
  return personal ? "Personal" : name;
}
