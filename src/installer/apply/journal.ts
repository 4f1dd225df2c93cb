import fs from "node:fs";
import path from "node:path";
import { assertKnownVersion } from "../../project/errors.ts";
import { contentHash } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { renameOver } from "../../project/rename.ts";
import { readText } from "../../project/text.ts";
import { type FileState, readState } from "../reconcile/disk.ts";
import { emptyFoldersAbove, removeEmptyFolders } from "./folders.ts";

const FOLDER = `${PATHS.local}/journal`;
const RECORD = `${FOLDER}/journal.json`;
const JOURNAL_VERSION = 1;

/** A path's next state; with none, it is deleted. */
export interface Write {
  target: string;
  state?: FileState;
}

interface Journal {
  version: number;
  /** `written` identifies the state that the run gives the path. */
  steps: { target: string; existed: boolean; written: string }[];
  emptyFolders: string[];
}

/**
 * Makes all of the writes or none. Old and new files are staged first, so that a full disk shows before anything is
 * touched, and both the writes and their undoing are renames that need no space.
 */
export function transact(root: string, writes: readonly Write[], keep: readonly string[]): void {
  try {
    stage(root, writes);

    for (const [index, { target, state }] of writes.entries()) {
      const absolute = path.join(root, target);
      if (state) moveIntoPlace(staged(root, index, "new"), absolute);
      else fs.unlinkSync(absolute);
    }

    for (const { target, state } of writes) if (!state) removeEmptyFolders(root, path.posix.dirname(target), keep);

    // The run counts from here on.
    fs.unlinkSync(path.join(root, RECORD));
  } finally {
    rollBack(root);
  }
}

export function wasInterrupted(root: string): boolean {
  return fs.existsSync(path.join(root, RECORD));
}

export function hasLeftovers(root: string): boolean {
  return fs.existsSync(path.join(root, FOLDER));
}

/** Undoes a run that did not finish, if there is one, and clears its files away. Safe to interrupt and repeat. */
export function rollBack(root: string): void {
  const text = readText(path.join(root, RECORD));

  if (text !== undefined) {
    const journal: Journal = JSON.parse(text);
    assertKnownVersion(RECORD, journal.version, JOURNAL_VERSION);

    for (const [index, { target, existed, written }] of journal.steps.entries()) {
      const absolute = path.join(root, target);
      const original = staged(root, index, "old");

      // Any other state means that the run never got here, or that the user has edited the file since.
      if (identify(readState(absolute)) === written) {
        if (!existed) fs.unlinkSync(absolute);
        else if (readState(original)) moveIntoPlace(original, absolute);
      }
      if (!existed) removeEmptyFolders(root, path.posix.dirname(target), journal.emptyFolders);
    }
    fs.unlinkSync(path.join(root, RECORD));
  }

  fs.rmSync(path.join(root, FOLDER), { recursive: true, force: true });
}

function stage(root: string, writes: readonly Write[]): void {
  fs.mkdirSync(path.join(root, FOLDER), { recursive: true });

  const steps = writes.map(({ target, state }, index) => {
    const absolute = path.join(root, target);
    const original = readState(absolute);
    const mode = original && !original.link ? fs.statSync(absolute).mode : undefined;

    if (original) save(staged(root, index, "old"), original, mode);
    if (state) save(staged(root, index, "new"), state, mode);
    return { target, existed: original !== undefined, written: identify(state) };
  });

  const targets = writes.map(({ target }) => target);
  const journal: Journal = { version: JOURNAL_VERSION, steps, emptyFolders: emptyFoldersAbove(root, targets) };
  fs.writeFileSync(path.join(root, `${RECORD}.new`), JSON.stringify(journal));
  renameOver(path.join(root, `${RECORD}.new`), path.join(root, RECORD));
}

/** `mode` is that of the file being replaced, which the new one keeps. A script becomes executable for its readers. */
function save(file: string, state: FileState, mode: number | undefined): void {
  if (state.link !== undefined) {
    fs.symlinkSync(state.link, file, "file");
    return;
  }

  fs.writeFileSync(file, state.bytes, { mode: mode ?? (state.executable ? 0o777 : 0o666) });
  if (mode !== undefined) fs.chmodSync(file, state.executable && !(mode & 0o100) ? mode | ((mode & 0o444) >> 2) : mode);
}

function moveIntoPlace(from: string, to: string): void {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  renameOver(from, to);
}

function staged(root: string, index: number, side: "old" | "new"): string {
  return path.join(root, FOLDER, `${index}.${side}`);
}

function identify(state: FileState | undefined): string {
  return state === undefined ? "absent" : contentHash(state.link ?? state.bytes);
}
