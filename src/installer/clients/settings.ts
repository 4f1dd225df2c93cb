import type { Config } from "../../project/config/index.ts";
import type { Json } from "../../project/json/parse.ts";
import type { Entry } from "../../project/manifest.ts";
import { closedGuard, commandFromAnyFolder, type Search } from "../../runtime/hooks/command-lines.ts";
import type { HookEvent } from "../../runtime/hooks/events.ts";
import type { BlockArtifact, EntriesArtifact } from "../plan/artifact.ts";

export function settings(path: string, entries: Entry[]): EntriesArtifact {
  return { policy: "entries", path, entries };
}

export function listItems(at: string[], items: readonly Json[]): Entry[] {
  return items.map((item) => ({ at, item }));
}

/** For a client that starts hooks in any folder, and has no setting to stop a call when the guard fails. */
export function searchingCommand(client: string, event: HookEvent, failClosed: boolean, search?: Search): string {
  return event === "pre-tool" && failClosed ? closedGuard(client, search) : commandFromAnyFolder(client, event, search);
}

const IMPORTS_AGENTS_FILE = /(?:^|\s)@(?:\.\/)?AGENTS\.md\/?(?![\w/-])/;

/**
 * For a client that reads another file than AGENTS.md, and follows imports. Copilot reads both files, and would send
 * AGENTS.md twice. It does not follow a path that ends in a slash, which Claude Code and Gemini CLI resolve as usual.
 */
export function importOfAgentsFile(path: string, { agents }: Config): BlockArtifact {
  const content = agents.includes("copilot") ? "@AGENTS.md/\n" : "@AGENTS.md\n";
  return { policy: "block", path, content, unless: IMPORTS_AGENTS_FILE };
}

/** What a native rule says, where a client shows the agent a reason. */
export const NATIVE_DENIAL = "The project's harness forbids this command. Find a safer way, or ask the user to run it.";
