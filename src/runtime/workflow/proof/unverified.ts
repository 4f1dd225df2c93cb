import * as z from "zod/mini";
import { headOf } from "../../../project/checkouts.ts";
import { tryGit, uncommittedFiles } from "../../../project/git.ts";
import { shortHash } from "../../../project/hash.ts";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { committedOnBranch, committedSinceInstall, startOfBranch } from "./commits.ts";
import { hashFiles, isWorkRecord } from "./tree.ts";

const FILE = `${PATHS.local}/verified.json`;

/** When `verify` last passed: the commit that was checked out, and a mark for each changed file as it was. */
const store = localStore(1, z.object({ head: z.optional(z.string()), marks: z.array(z.string()) }));

/** `known` files, what is uncommitted, and what is committed on this branch and has not been verified. */
export function unverifiedFiles(root: string, known: readonly string[]): string[] {
  const onBranch = committedOnBranch(root);
  const certain = [...known, ...uncommittedFiles(root)].filter((file) => !isWorkRecord(file));
  // With no trunk to compare with, the recent commits cannot stand for the whole of a change.
  if (certain.length === 0 && !onBranch) return [];

  const committed = [...new Set(onBranch ?? committedSinceInstall(root))];
  const verified = new Set(store.read(root, FILE)?.marks);
  const marks = marksOf(root, committed);
  const files = new Set([...certain, ...committed.filter((_, index) => !verified.has(marks[index] ?? ""))]);

  // Asked again about a branch that has just passed, `verify` gives the same answer.
  return files.size > 0 ? [...files] : committed;
}

/** The commit after which this branch's commits have not been verified. */
export function unverifiedSince(root: string): string | undefined {
  const verified = store.read(root, FILE)?.head;
  const start = startOfBranch(root);
  const leadsTo = (older: string, newer: string): boolean =>
    tryGit(root, ["merge-base", "--is-ancestor", "--end-of-options", older, newer]) !== undefined;

  return verified && leadsTo(verified, "HEAD") && (!start || leadsTo(start, verified)) ? verified : start;
}

export function markVerified(root: string): void {
  const files = new Set([...(committedOnBranch(root) ?? committedSinceInstall(root)), ...uncommittedFiles(root)]);
  store.write(root, FILE, { head: headOf(root), marks: marksOf(root, [...files]) });
}

function marksOf(root: string, files: readonly string[]): string[] {
  const hashes = hashFiles(root, files);
  return files.map((file) => shortHash(`${file}\0${hashes.get(file) ?? "deleted"}`));
}
