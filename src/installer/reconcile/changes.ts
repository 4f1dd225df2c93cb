import { type DiskView, type FileState, isSameState } from "./disk.ts";
import type { Reconciled } from "./outcome.ts";

export type ChangeAction = "create" | "update" | "merge" | "delete" | "conflict";

/** One step of an install, an upgrade or an uninstall. A dry run shows these, and a real run applies them. */
export interface Change {
  path: string;
  /** Where the write lands, once symlinks are followed. */
  target: string;
  action: ChangeAction;
  before?: FileState;
  /** For a conflict, the proposal, which is written aside. */
  after?: FileState;
  backup?: boolean;
}

export interface Notice {
  path?: string;
  message: string;
}

export function changesOf(disk: DiskView, outcomes: readonly Reconciled[]): Change[] {
  return outcomes.flatMap(({ path, target, next, proposal, merged, backup }): Change[] => {
    if (target === undefined) return [];

    const before = disk.read(target);
    if (proposal !== undefined)
      return [{ path, target, action: "conflict", before, after: { bytes: Buffer.from(proposal) } }];
    const gainsMode = next?.executable && !before?.executable;
    if (next === undefined || (isSameState(before, next ?? undefined) && !gainsMode)) return [];
    if (next === null) return [{ path, target, action: "delete", before, backup }];

    const action = before ? (merged ? "merge" : "update") : "create";
    return [{ path, target, action, before, after: next, backup }];
  });
}

export function noticesOf(outcomes: readonly Reconciled[]): Notice[] {
  return outcomes.flatMap(({ path, notices = [] }) => notices.map((message) => ({ path, message })));
}
