import type { SourceFile } from "../../source/file.ts";
import { readBlobs } from "./blobs.ts";
import { blobsAt, commitOf } from "./git.ts";
import type { FileChange, Snapshot, Unread } from "./snapshot.ts";

type Texts = ReadonlyMap<string, string | undefined>;

/** Pairs the earlier and the present text of a snapshot's files. A file that is there but has no text now is left out. */
export function fileChanges(
  snapshot: Snapshot,
  wanted: (path: string) => boolean,
  readEarlier: (paths: readonly string[]) => Texts,
): FileChange[] {
  const present = textsOf(snapshot.files(snapshot.paths.filter(wanted)));
  const paths = [...present.keys(), ...snapshot.deleted.filter(wanted)];
  if (paths.length === 0) return [];

  const earlier = readEarlier(paths);
  return paths
    .map((path) => ({ path, before: earlier.get(path), after: present.get(path) }))
    .filter(({ before, after }) => before !== after);
}

/** While a merge is under way, a file that is as the other branch has it is no part of this change. */
export function withoutMerged(root: string, changes: FileChange[]): FileChange[] {
  if (changes.length === 0 || commitOf(root, "MERGE_HEAD") === undefined) return changes;

  const paths = changes.map(({ path }) => path);
  const theirs = textsAt(root, "MERGE_HEAD", paths);
  return changes.filter(({ path, after }) => after !== theirs.get(path));
}

/** The text of those of these files that a commit has. */
export function textsAt(root: string, commit: string, paths: readonly string[]): Texts {
  const blobs = blobsAt(root, commit);
  const committed = paths.filter((path) => blobs.has(path));
  return textsOf(readBlobs(root, committed, blobs));
}

export function textsOf(files: Iterable<SourceFile | Unread>): Texts {
  return new Map([...files].flatMap((file) => ("text" in file ? [[file.path, file.text]] : [])));
}
