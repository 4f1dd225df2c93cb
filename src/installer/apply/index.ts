import { accessSync, constants, existsSync } from "node:fs";
import path from "node:path";
import { errorCode, HarnessError, isHarnessError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import type { Change } from "../reconcile/changes.ts";
import { isSameState, readState } from "../reconcile/disk.ts";
import { filesBelow, nearestFolder } from "./folders.ts";
import { hasLeftovers, rollBack, transact, type Write, wasInterrupted } from "./journal.ts";
import { withLock } from "./lock.ts";

const BACKUPS = `${PATHS.local}/backups`;
const PROPOSALS = `${PATHS.local}/conflicts`;

export interface Applied {
  /** The folder that holds this run's backups, if it made any. */
  backup?: string;
}

/** Where the proposal for a conflict is set aside. The ending keeps agents from reading it as instructions. */
export function proposalPath(file: string): string {
  return `${PROPOSALS}/${file}.proposed`;
}

/** Writes the changes in order, all or none. Folders that a deletion empties go too, except those in `keep`. */
export async function applyChanges(
  root: string,
  changes: readonly Change[],
  keep: readonly string[] = [],
): Promise<Applied> {
  if (changes.length === 0) return {};
  assertWritable(root, changes);

  try {
    return await withLock(root, () => {
      rollBack(root);
      for (const change of changes) assertUnchanged(root, change);

      const backup = changes.some((change) => change.backup) ? newBackupFolder(root) : undefined;
      const writes = [...settledProposals(root, changes), ...changes.flatMap((change) => writesFor(change, backup))];
      transact(root, writes, keep);
      return { backup };
    });
  } catch (error) {
    throw isHarnessError(error) ? error : couldNotWrite(error);
  }
}

/** Rolls back a run that was interrupted. Returns whether there was one. */
export async function recover(root: string): Promise<boolean> {
  if (!hasLeftovers(root)) return false;

  return withLock(root, () => {
    const interrupted = wasInterrupted(root);
    rollBack(root);
    return interrupted;
  });
}

function settledProposals(root: string, changes: readonly Change[]): Write[] {
  const open = changes.filter(({ action }) => action === "conflict").map((change) => proposalPath(change.path));
  return filesBelow(root, PROPOSALS).flatMap((target) => (open.includes(target) ? [] : [{ target }]));
}

function writesFor(change: Change, backupFolder: string | undefined): Write[] {
  if (change.action === "conflict") return [{ target: proposalPath(change.path), state: change.after }];

  return [
    ...(change.backup ? [{ target: `${backupFolder}/${change.path}`, state: change.before }] : []),
    { target: change.target, state: change.after },
  ];
}

function newBackupFolder(root: string): string {
  const stamp = `${BACKUPS}/${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}`;

  let folder = stamp;
  for (let count = 2; existsSync(path.join(root, folder)); count++) folder = `${stamp}-${count}`;
  return folder;
}

export function assertWritable(root: string, changes: readonly Change[]): void {
  const files = changes
    .filter(({ action, before }) => action !== "conflict" && before && before.link === undefined)
    .map(({ target }) => target);
  const folders = changes.map(({ target }) => nearestFolder(root, target));

  for (const place of new Set([...folders, ...files])) {
    try {
      accessSync(path.join(root, place), constants.W_OK);
    } catch (error) {
      throw new HarnessError(`it is not writable (${errorCode(error)}), so nothing was written`, {
        file: files.includes(place) ? place : path.join(root, place),
        remedy: "Give yourself permission to write there, and run the command again.",
      });
    }
  }
}

function assertUnchanged(root: string, { path: file, target, before }: Change): void {
  if (isSameState(readState(path.join(root, target)), before)) return;

  throw new HarnessError("it changed while create-harness was running, so nothing was written", {
    file,
    remedy: "Run the command again.",
  });
}

function couldNotWrite(error: unknown): HarnessError {
  const full = ["ENOSPC", "EDQUOT"].includes(errorCode(error) ?? "");
  return new HarnessError(`could not write, so nothing was changed: ${(error as Error).message}`, {
    remedy: full ? "Free some disk space and run the command again." : "Mend that and run the command again.",
  });
}
