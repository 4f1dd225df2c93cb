import { uncheckedStore } from "../../project/local-store.ts";
import { PATHS } from "../../project/paths.ts";
import { someOf } from "../../project/text.ts";
import type { HookSession } from "./extension.ts";
import { readSessionState, updateState } from "./session-state.ts";

const FILE = `${PATHS.local}/restores.json`;
const KEPT = 10;
const FILES_NAMED = 10;

const store = uncheckedStore<{ restores: { at: number; files: string }[] }>(1);

/** Leaves word for the sessions that are open in this checkout, whose picture of these files is now wrong. */
export function announceRestore(root: string, files: readonly string[]): void {
  const restores = [...(store.read(root, FILE)?.restores ?? []), { at: Date.now(), files: someOf(files, FILES_NAMED) }];
  store.write(root, FILE, { restores: restores.slice(-KEPT) });
}

/** What was restored since this session was last told. A session that has only just begun has nothing to unlearn. */
export function newsOfRestores(session: HookSession, { isStart = false } = {}): string[] {
  const restores = store.read(session.project.root, FILE)?.restores ?? [];
  if (restores.length === 0 && !isStart) return [];

  const { informedAt } = readSessionState(session);
  const news = isStart && informedAt === 0 ? [] : restores.filter(({ at }) => at >= informedAt);
  if (isStart || news.length > 0) updateState(session, { informedAt: Date.now() });

  return news.map(({ files }) => `\`undo restore\` changed these files: ${files}. Read them again before you go on.`);
}
