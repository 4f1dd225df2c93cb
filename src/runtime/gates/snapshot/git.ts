import { HarnessError } from "../../../project/errors.ts";
import { git, isRepository, splitNul, tryGit } from "../../../project/git.ts";
import { toLf } from "../../../project/text.ts";

export interface Changes {
  /** Added and changed regular files, each with its blob's id where git knows it. */
  blobs: Map<string, string>;
  deleted: string[];
}

/** What `git diff <against>` shows below the root. A rename is a deletion and an addition. */
export function diff(root: string, against: string): Changes {
  const args = [
    "diff",
    against,
    "--raw",
    "-z",
    "--no-abbrev",
    "--no-renames",
    "--relative",
    "--ignore-submodules",
    "--",
  ];
  const fields = splitNul(git(root, args));
  const changes: Changes = { blobs: new Map(), deleted: [] };

  for (let at = 0; at < fields.length; at += 2) {
    const [, mode = "", , blob = "", status] = fields[at]?.split(" ") ?? [];
    const file = fields[at + 1] ?? "";

    if (status === "D") changes.deleted.push(file);
    else if (mode.startsWith("100")) changes.blobs.set(file, blob);
  }
  return changes;
}

/** A file's text in a commit: "" where the commit lacks the file, and undefined where there is no such commit. */
export function readAt(root: string, commit: string, file: string): string | undefined {
  const text = tryGit(root, ["cat-file", "blob", `${commit}:./${file}`]);
  if (text !== undefined) return toLf(text);

  return commitOf(root, commit) === undefined ? undefined : "";
}

export function commitOf(root: string, ref: string): string | undefined {
  return tryGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

export function requireRepository(root: string, option: string): void {
  if (isRepository(root)) return;

  throw new HarnessError(`${option} needs git and a git repository`, {
    remedy: `Run \`git init\`, or leave out ${option} to check every file.`,
  });
}
