import path from "node:path";
import { git, splitNul } from "../../../project/git.ts";
import { once } from "../../../project/memo.ts";
import { asPlain, readText } from "../../../project/text.ts";
import { readBlobs } from "./blobs.ts";
import { fileChanges, textsAt, textsOf, withoutMerged } from "./changes.ts";
import { type Changes, diff, readAt, requireRepository } from "./git.ts";
import type { Snapshot } from "./snapshot.ts";

/** What the next commit changes, as the index has it. */
export function stagedSnapshot(root: string): Snapshot {
  const { blobs, deleted } = stagedChanges(root);

  /** An install or an upgrade stages dozens of pages of instructions, and a gate reads them all. One git process serves them. */
  const pages = once(() => {
    const paths = [...blobs.keys()].filter((file) => file.endsWith(".md"));
    return textsOf(readBlobs(root, paths, blobs));
  });

  /** A supporting file that the commit does not touch is read from disk, which saves a git process for each. */
  function read(file: string): string | undefined {
    const blob = blobs.get(file);
    if (blob === undefined) return deleted.includes(file) ? undefined : readText(path.join(root, file));

    const page = file.endsWith(".md") ? pages().get(file) : undefined;
    return page ?? asPlain(git(root, ["cat-file", "blob", blob]));
  }

  const snapshot: Snapshot = {
    scope: { kind: "staged" },
    paths: [...blobs.keys()],
    deleted,
    absent: [],
    allPaths: once(() => new Set(splitNul(git(root, ["ls-files", "-z"])))),
    read,
    readBefore: (file) => readAt(root, "HEAD", file),
    changes: (wanted) =>
      withoutMerged(
        root,
        fileChanges(snapshot, wanted, (paths) => textsAt(root, "HEAD", paths)),
      ),
    files: (paths) => readBlobs(root, paths, blobs),
  };
  return snapshot;
}

function stagedChanges(root: string): Changes {
  try {
    return diff(root, "--cached");
  } catch (error) {
    requireRepository(root, "--staged");
    throw error;
  }
}
