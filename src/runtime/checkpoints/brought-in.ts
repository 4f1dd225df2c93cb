import { filesInLog, tryGit, uncommittedFiles } from "../../project/git.ts";
import type { Change } from "./change.ts";

/** Leaves out what a pull or a checkout brought in: files that are as an older commit has them. */
export function writtenFiles(root: string, change: Change): readonly string[] {
  const { files, base } = change;
  const head = tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  if (head === undefined || head === base || base === "HEAD") return files;

  const committed = filesInLog(root, [`--since=${startOf(change)}`, `${base}..HEAD`]);
  if (committed === undefined) return files;

  const written = new Set([...committed, ...uncommittedFiles(root)]);
  return files.filter((file) => written.has(file));
}

/**
 * The part of a change that can be taken back while what was brought in stays. Where a file was both brought in and
 * written, its earlier text may not fit the rest, so only the whole change can be taken back.
 */
export function writtenPart(root: string, change: Change): Change {
  const files = writtenFiles(root, change);
  if (files.length === change.files.length) return change;

  const broughtIn = filesInLog(root, [`--until=${startOf(change)}`, `${change.base}...HEAD`]);
  const written = new Set(files);
  return !broughtIn || broughtIn.some((file) => written.has(file)) ? change : { ...change, files };
}

/** Git dates a commit to the second. */
function startOf({ since }: Change): string {
  return `@${Math.floor(since / 1000) - 1} +0000`;
}
