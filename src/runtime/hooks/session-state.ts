import { readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { localStore } from "../../project/local-store.ts";
import { PATHS } from "../../project/paths.ts";
import type { HookSession } from "./extension.ts";

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;

const count = z._default(z.int(), 0);
const stateSchema = z.object({
  /** For each file, how many edits in a row left it failing. */
  failingEdits: z._default(z.array(z.tuple([z.string(), z.int()])), () => []),
  /** Stops refused in a row. One past the limit means that we gave up. */
  refusals: count,
  /** Hashes of the notices that are given only once. */
  noticed: z._default(z.array(z.string()), () => []),
  /** The files of the tasks that this session has worked on. */
  tasks: z._default(z.array(z.string()), () => []),
  toolCalls: count,
  /** The fullest mark of the context that the agent has been told of, in percent. */
  nudgedAt: count,
  /** When the session was last told of restores, by Date.now(). */
  informedAt: count,
  contextWindow: z.optional(z.number()),
});
const store = localStore(1, stateSchema);

/** What the hooks of one session count between calls. */
export type SessionState = z.output<typeof stateSchema>;

/** A session's state is only counters, so they start from zero when its file cannot be read. */
export function readSessionState(session: HookSession): SessionState {
  try {
    return store.read(session.project.root, fileOf(session)) ?? z.parse(stateSchema, {});
  } catch {
    return z.parse(stateSchema, {});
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

function fileOf({ client, sessionId }: HookSession): string {
  return `${PATHS.sessions}/${client}-${sessionId.replace(/[^\w-]/g, "_").slice(-100)}.json`;
}
