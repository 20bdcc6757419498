// The pages show these tabs, and the command palette offers them. The ids are part of bookmarked URLs.

export const settingsTabs = [
  { id: "account", label: "Account" },
  { id: "tokens", label: "API tokens" },
  { id: "tags", label: "Tags" },
  { id: "transfer", label: "Import, export" },
] as const;

export const adminTabs = [
  { id: "overview", label: "Overview" },
  { id: "reports", label: "Reports" },
  { id: "links", label: "Links" },
  { id: "users", label: "Users" },
  { id: "invitations", label: "Invitations" },
  { id: "resets", label: "Password resets" },
  { id: "domains", label: "Domains" },
  { id: "blocklists", label: "Blocklists" },
  { id: "record", label: "Audit log" },
] as const;
