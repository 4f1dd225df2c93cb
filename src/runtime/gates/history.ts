import { lstatSync } from "node:fs";
import path from "node:path";
import { commitThatAdded, folderInRepository, git, splitNul } from "../../project/git.ts";
import { once } from "../../project/memo.ts";
import { PATHS } from "../../project/paths.ts";
import type { SourceFile } from "../source/file.ts";
import { includedFor } from "./engine/exclusions.ts";
import { toReported } from "./engine/findings.ts";
import { describeUnread } from "./engine/unread.ts";
import type { Finding, Finished, GateContext } from "./gate.ts";
import { readBlobs } from "./snapshot/blobs.ts";
import { contentOnDisk } from "./snapshot/content.ts";
import { blobsAt, commitOf } from "./snapshot/git.ts";
import type { Unread } from "./snapshot/snapshot.ts";
import { mergeBase } from "./snapshot/working-tree.ts";

type Scanner = (file: SourceFile | Unread) => Finding[];

/** A commit, and the blob of each regular file that it adds or changes. */
interface Commit {
  id: string;
  blobs: Map<string, string>;
}

/**
 * The secrets that only the commits since `ref` hold: each was added and taken out again, and is pushed all the same.
 * One that is still in a file is judged there, and one that the merge base holds is not new.
 */
export function secretsInHistory(context: GateContext, ref: string, scan: Scanner): Finished {
  const shared = mergeBase(context.root, ref);
  const base = shared ?? commitBeforeInstall(context.root);
  const { commits, touched } = commitsSince(context.root, shared === undefined ? base : ref);
  const isIncluded = includedFor(context.config, "secrets");
  const known = once(() => secretsAtEitherEnd(context, base, touched, scan));

  const findings: Finding[] = [];
  const unread = new Map<string, Unread>();
  let checked = 0;

  for (const { id, blobs } of commits) {
    for (const file of readBlobs(context.root, [...blobs.keys()].filter(isIncluded), blobs)) {
      const isGone = !context.allPaths().has(file.path);
      if (isGone && "text" in file) checked++;
      if (isGone && "why" in file && !file.expected) unread.set(file.path, { path: file.path, why: file.why });

      const unsuppressed = toReported("secrets", scan(file), "text" in file ? file.text : "").keys();
      for (const { secret = "", ...finding } of unsuppressed) {
        if (known().has(secret)) continue;

        known().add(secret);
        findings.push({ ...finding, isPast: true, message: messageFor(id) });
      }
    }
  }

  return {
    findings,
    checked,
    notes: unread.size > 0 ? [`in earlier commits, ${describeUnread([...unread.values()])}`] : [],
  };
}

/** Where a first push starts. A secret from before the harness is old, like those in the baseline. */
function commitBeforeInstall(root: string): string | undefined {
  const install = commitThatAdded(root, PATHS.config);
  return install && commitOf(root, `${install}^`);
}

function messageFor(commit: string): string {
  return `Commit ${commit.slice(0, 10)} holds a secret that was taken out later. It stays in the history: replace it if it was pushed, and rewrite that commit.`;
}

/** Oldest first. Of a merge, only what differs from every parent counts. `touched` also has the deleted files. */
function commitsSince(root: string, ref?: string): { commits: Commit[]; touched: Set<string> } {
  const range = ref === undefined ? ["HEAD"] : ["HEAD", `^${ref}`];
  const input = git(root, ["rev-list", "--reverse", "--topo-order", "--ignore-missing", ...range, "--"]);
  const args = ["diff-tree", "--stdin", "-r", "-c", "--root", "--raw", "-z", "--no-renames", "--", "."];
  const fields = splitNul(git(root, args, { input })).values();
  const prefix = folderInRepository(root);

  const commits: Commit[] = [];
  const touched = new Set<string>();

  for (const field of fields) {
    if (!field.startsWith(":")) {
      commits.push({ id: field, blobs: new Map() });
      continue;
    }

    // A colon for each parent; the parents' modes and the commit's; their blobs in the same order; a status.
    const words = field.split(" ");
    const [mode = "", blob = ""] = [words[field.lastIndexOf(":") + 1], words.at(-2)];
    const file = (fields.next().value ?? "").slice(prefix.length);

    touched.add(file);
    if (mode.startsWith("100")) commits.at(-1)?.blobs.set(file, blob);
  }
  return { commits, touched };
}

/** The secrets of these files, as `base` has them and as they are now. */
function secretsAtEitherEnd(
  { root, allPaths }: GateContext,
  base: string | undefined,
  files: ReadonlySet<string>,
  scan: Scanner,
): Set<string> {
  const secrets = new Set<string>();
  const note = (file: SourceFile | Unread): void => {
    for (const { secret = "" } of scan(file)) secrets.add(secret);
  };

  const blobs = base === undefined ? new Map<string, string>() : blobsAt(root, base);
  const inBase = [...files].filter((file) => blobs.has(file));
  for (const file of readBlobs(root, inBase, blobs)) note(file);

  for (const file of files) {
    const stats = allPaths().has(file) ? lstatSync(path.join(root, file), { throwIfNoEntry: false }) : undefined;
    if (stats?.isFile()) note(contentOnDisk(root, file, stats.size));
  }
  return secrets;
}
