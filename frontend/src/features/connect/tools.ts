import { CurlSetup, McpSetup, ShareXSetup, ShlinkSetup } from "./setups";

/** Each has the narrowest scope that it can work with. */
export const tools = [
  { name: "curl", summary: "A terminal or a script", scope: "CREATE", Setup: CurlSetup },
  { name: "ShareX", summary: "Shortening on Windows", scope: "CREATE", Setup: ShareXSetup },
  { name: "Shlink client", summary: "Extensions and phone apps", scope: "WRITE", Setup: ShlinkSetup },
  { name: "MCP client", summary: "An AI assistant", scope: "WRITE", Setup: McpSetup },
] as const;

export type Tool = (typeof tools)[number];
