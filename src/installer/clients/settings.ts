import type { Json } from "../../project/json/parse.ts";
import type { Entry } from "../../project/manifest.ts";
import { CLI, PATHS } from "../../project/paths.ts";
import { type HookEvent, hookArguments } from "../../runtime/hooks/events.ts";
import type { BlockArtifact, EntriesArtifact } from "../plan/artifact.ts";

export const MCP_NAME = "harness";
export const MCP_SERVER = { command: "node", args: [PATHS.launcher, "mcp"] };

export function settings(path: string, entries: Entry[]): EntriesArtifact {
  return { policy: "entries", path, entries };
}

export function listItems(at: string[], items: readonly Json[]): Entry[] {
  return items.map((item) => ({ at, item }));
}

export function mcpSettings(path: string, server: Json = MCP_SERVER): EntriesArtifact {
  return settings(path, [{ at: ["mcpServers", MCP_NAME], value: server }]);
}

/** For a client that starts hooks at the root. It means the same in sh, cmd and PowerShell. */
export function commandFromRoot(client: string, event: HookEvent): string {
  return `${CLI} ${hookArguments(client, event)}`;
}

/** For a client that reads another file than AGENTS.md, and follows imports. */
export function importOfAgentsFile(path: string): BlockArtifact {
  return { policy: "block", path, content: "@AGENTS.md\n", unless: /(?:^|\s)@(?:\.\/)?AGENTS\.md(?![\w/-])/ };
}

/** What a native rule says, where a client shows the agent a reason. */
export const NATIVE_DENIAL = "The project's harness forbids this command. Find a safer way, or ask the user to run it.";
