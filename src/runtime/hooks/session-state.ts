import { appendFileSync, readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { makeFolder } from "../../project/local-folder.ts";
import { uncheckedStore } from "../../project/local-store.ts";
import { PATHS } from "../../project/paths.ts";
import type { HookSession } from "./extension.ts";

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

/** What the hooks of one session count between calls. */
export interface SessionState {
  /** For each file, how many edits in a row left it failing. */
  failingEdits: [file: string, count: number][];
  /** Stops refused in a row. One past the limit means that we gave up. */
  refusals: number;
  /** Hashes of the notices that are given only once. */
  noticed: string[];
  /** The files of the tasks that this session has worked on. */
  tasks: string[];
  /** The fullest mark of the context that the agent has been told of, in percent. */
  nudgedAt: number;
  /** When the session was last told of restores, by Date.now(). */
  informedAt: number;
  contextWindow?: number;
}

const AT_START: SessionState = {
  failingEdits: [],
  refusals: 0,
  noticed: [],
  tasks: [],
  nudgedAt: 0,
  informedAt: 0,
};

const store = uncheckedStore<SessionState>(1);

/** A session's state is only counters, so they start from zero when its file cannot be read. */
export function readSessionState(session: HookSession): SessionState {
  try {
    return { ...AT_START, ...store.read(session.project.root, fileOf(session)) };
  } catch {
    return AT_START;
  }
}

/** Returns whether it was saved. */
export function updateState(session: HookSession, changes: Partial<SessionState>): boolean {
  try {
    store.write(session.project.root, fileOf(session), { ...readSessionState(session), ...changes });
    return true;
  } catch {
    return false;
  }
}

/** Gives the count so far. It is a file's size, so that calls side by side all count. Undefined if it cannot be kept. */
export function countToolCall(session: HookSession): number | undefined {
  const file = path.join(session.project.root, fileOf(session, "calls"));

  try {
    makeFolder(path.dirname(file));
    appendFileSync(file, ".");
    return statSync(file).size;
  } catch {
    return undefined;
  }
}

export function forgetOldSessions(root: string): void {
  removeOldFiles(path.join(root, PATHS.sessions));
}

export function removeOldFiles(folder: string): void {
  try {
    const files = readdirSync(folder).map((name) => path.join(folder, name));
    for (const file of files) if (Date.now() - statSync(file).mtimeMs > KEPT_MS) rmSync(file);
  } catch {
    // There are none yet, or another session is clearing them.
  }
}

function fileOf({ client, sessionId }: HookSession, ending = "json"): string {
  return `${PATHS.sessions}/${client}-${sessionId.replace(/[^\w-]/g, "_").slice(-100)}.${ending}`;
}
