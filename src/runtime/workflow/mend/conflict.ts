import path from "node:path";
import { USUAL_DEFAULT_BRANCHES } from "../../../project/branches.ts";
import { git, splitNul, tryGit } from "../../../project/git.ts";
import { PATHS } from "../../../project/paths.ts";
import { listRecords } from "../../../project/record-files.ts";
import { asPlain, readText } from "../../../project/text.ts";
import { editText } from "../../../project/typed-records.ts";

const TRUNKS = [...USUAL_DEFAULT_BRANCHES, "HEAD"].flatMap((name) => [
  `refs/heads/${name}`,
  `refs/remotes/origin/${name}`,
]);

/** One branch's version of a file. */
export interface Side {
  text: string;
  commit: string;
}

export interface Conflict {
  file: string;
  /** Empty when both branches added the file. */
  base: string;
  /** The side that keeps an id or a version number that both took. */
  first: Side;
  second: Side;
}

/** What was done about a conflict, and the other files that this changed. */
export interface Mending {
  note: string;
  changed?: string[];
}

export function conflictedFiles(root: string): string[] {
  return splitNul(git(root, ["diff", "--name-only", "--diff-filter=U", "--relative", "-z"]));
}

/** Undefined when one side deleted the file. What a trunk has already comes first, since others may refer to it. */
export function readConflict(root: string, file: string): Conflict | undefined {
  const [base = "", ours, theirs] = [1, 2, 3].map((stage) => {
    const name = `:${stage}:./${file}`;
    const exists = tryGit(root, ["cat-file", "-e", name]) !== undefined;
    return exists ? asPlain(git(root, ["cat-file", "blob", name])) : undefined;
  });
  if (ours === undefined || theirs === undefined) return undefined;

  const incoming = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"].find((name) =>
    tryGit(root, ["rev-parse", "--verify", "--quiet", name]),
  );
  const here = { text: ours, commit: "HEAD" };
  const there = { text: theirs, commit: incoming ?? "HEAD" };

  const isFromTrunk = incoming === "MERGE_HEAD" && tryGit(root, ["for-each-ref", "--contains", incoming, ...TRUNKS]);
  return isFromTrunk ? { file, base, first: there, second: here } : { file, base, first: here, second: there };
}

export function wholeName(name: string): RegExp {
  const escaped = name.replace(/[^\p{L}\p{N}/-]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  return new RegExp(`(?<![\\w-])${escaped}(?![\\w-])`, "giu");
}

/** Points tasks and plans at a record's new name, except those that had the old one on the side that keeps it. */
export function renameReferences(root: string, keeper: Side, from: string, to: string): string[] {
  const names = (text = ""): boolean => wholeName(from).test(text);
  const records = [PATHS.tasks, PATHS.plans]
    .flatMap((folder) => listRecords(root, folder, /\.md$/i))
    .filter((file) => names(readText(path.join(root, file))))
    .filter((file) => !names(tryGit(root, ["cat-file", "blob", `${keeper.commit}:./${file}`])));

  for (const file of records) editText(root, file, (text) => text.replace(wholeName(from), () => to));
  return records;
}
