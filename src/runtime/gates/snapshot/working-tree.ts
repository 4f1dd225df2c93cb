import { lstatSync } from "node:fs";
import path from "node:path";
import { HarnessError, isAbsent } from "../../../project/errors.ts";
import { git, listFiles, splitNul, tryGit } from "../../../project/git.ts";
import { once } from "../../../project/memo.ts";
import { skippedInWorkingTree } from "../../../project/sparse.ts";
import { asPlain, readText } from "../../../project/text.ts";
import type { GateScope } from "../gate.ts";
import { fileChanges, textsAt, withoutMerged } from "./changes.ts";
import { contentOnDisk } from "./content.ts";
import { commitOf, diff, NOT_UTF_8, readAt, requireRepository } from "./git.ts";
import type { EarlierState, Snapshot, Unread } from "./snapshot.ts";

/** Every file that is tracked or could be. What is not yet committed counts as the change. */
export function wholeTree(root: string): Snapshot {
  const listed = listFiles(root);
  const uncommitted = once(() => (commitOf(root, "HEAD") === undefined ? undefined : changesSince(root, "HEAD")));

  return {
    ...workingTree(root, { kind: "tree" }, "HEAD", listed, () => listed),
    changes: (wanted) => withoutMerged(root, uncommitted()?.changes(wanted) ?? []),
  };
}

/** Whatever differs from an earlier state that the caller knows, committed or not. */
export function changesFrom(root: string, earlier: EarlierState): Snapshot {
  const listAll = once(() => listFiles(root));
  const snapshot = workingTree(root, { kind: "from", earlier }, undefined, earlier.paths, listAll);

  function textBefore(file: string): string | undefined {
    const text = earlier.read(file);
    return text && asPlain(text);
  }

  return {
    ...snapshot,
    readBefore: (file) => textBefore(file) ?? "",
    changes: (wanted) =>
      fileChanges(snapshot, wanted, (paths) => new Map(paths.map((file) => [file, textBefore(file)]))),
  };
}

/** Whatever differs from the merge base with `ref`, committed or not. */
export function changesSince(root: string, ref: string): Snapshot {
  const scope = { kind: "since", ref } as const;
  const base = mergeBase(root, ref);
  const listAll = once(() => listFiles(root));
  if (base === undefined) return workingTree(root, scope, undefined, listAll(), listAll);

  const { blobs, deleted } = diff(root, base);
  const untracked = splitNul(git(root, ["ls-files", "-z", "--others", "--exclude-standard"]));
  const changed = [...new Set([...blobs.keys(), ...untracked])].sort();
  const stillThere = new Set(untracked);
  const gone = deleted.filter((file) => !stillThere.has(file));

  return workingTree(root, scope, base, changed, listAll, gone);
}

/** Undefined where everything is new: before the first commit, and for the zeros that CI gives a branch's first push. */
export function mergeBase(root: string, ref: string): string | undefined {
  const base = tryGit(root, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (base !== undefined) return base;

  requireRepository(root, "--since");
  if (ref === "HEAD" || /^0{40,64}$/.test(ref)) return undefined;

  const cause = commitOf(root, ref) === undefined ? "is not a commit here" : "shares no history with HEAD";
  throw new HarnessError(`"${ref}" ${cause}`, {
    remedy: "Check its name. In a shallow clone, get the history first with `git fetch --unshallow`.",
  });
}

function workingTree(
  root: string,
  scope: GateScope,
  base: string | undefined,
  listed: readonly string[],
  listAll: () => readonly string[],
  gone: readonly string[] = [],
): Snapshot {
  const sizes = new Map<string, number>();
  const deleted = new Set(gone);
  const absent: Unread[] = [];
  const skipped = once(() => skippedInWorkingTree(root));

  for (const file of listed) {
    const size = sizeOf(path.join(root, file));

    if (typeof size === "number") sizes.set(file, size);
    else if (size === "not a file") continue;
    else if (skipped().has(file)) absent.push({ path: file, why: "outside the sparse checkout", expected: true });
    else if (file.includes(NOT_UTF_8)) absent.push({ path: file, why: "named in an encoding other than UTF-8" });
    else deleted.add(file);
  }

  const snapshot: Snapshot = {
    scope,
    paths: [...sizes.keys()],
    deleted: [...deleted],
    absent,
    allPaths: once(() => new Set(listAll().filter((file) => !deleted.has(file)))),
    read: (file) => readText(path.join(root, file)),
    readBefore: (file) => (base === undefined ? undefined : readAt(root, base, file)),
    changes: (wanted) =>
      base === undefined ? [] : fileChanges(snapshot, wanted, (paths) => textsAt(root, base, paths)),
    *files(paths) {
      for (const file of paths) yield contentOnDisk(root, file, sizes.get(file) ?? 0);
    },
  };
  return snapshot;
}

function sizeOf(file: string): number | "gone" | "not a file" {
  try {
    const stats = lstatSync(file);
    return stats.isFile() ? stats.size : "not a file";
  } catch (error) {
    // Any other failure comes again when the file is read, and is reported then.
    return isAbsent(error) ? "gone" : 0;
  }
}
