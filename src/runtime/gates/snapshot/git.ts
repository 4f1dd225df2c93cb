import { HarnessError } from "../../../project/errors.ts";
import { git, isRepository, splitNul, tryGit } from "../../../project/git.ts";
import { asPlain } from "../../../project/text.ts";

/** What stands in a file's name for bytes that are not UTF-8. */
export const NOT_UTF_8 = "\uFFFD";

/** What the next commit builds on. A merge brings the other branch's files with it. */
export const PARENTS = ["HEAD", "MERGE_HEAD"];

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
    else if (mode.startsWith("100")) addBlob(changes.blobs, file, blob);
  }
  return changes;
}

/** The id of each regular file's blob in a commit, below the root. There are none where there is no such commit. */
export function blobsAt(root: string, commit: string): Map<string, string> {
  const blobs = new Map<string, string>();

  for (const entry of splitNul(tryGit(root, ["ls-tree", "-r", "-z", commit]) ?? "")) {
    const [, blob, file] = /^100\d+ blob (\w+)\t(.*)/s.exec(entry) ?? [];
    if (blob && file) addBlob(blobs, file, blob);
  }
  return blobs;
}

/** Two names that are not UTF-8 may read alike, and neither file may hide the other. */
function addBlob(blobs: Map<string, string>, file: string, blob: string): void {
  let name = file;
  while (name.includes(NOT_UTF_8) && blobs.has(name)) name += NOT_UTF_8;
  blobs.set(name, blob);
}

/** A file's text in a commit: "" where the commit lacks the file, and undefined where there is no such commit. */
export function readAt(root: string, commit: string, file: string): string | undefined {
  const text = tryGit(root, ["cat-file", "blob", `${commit}:./${file}`]);
  if (text !== undefined) return asPlain(text);

  return commitOf(root, commit) === undefined ? undefined : "";
}

/** A file's plain text in a commit. Undefined where it is missing or empty. */
export function committedText(root: string, commit: string, file: string): string | undefined {
  return readAt(root, commit, file) || undefined;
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
