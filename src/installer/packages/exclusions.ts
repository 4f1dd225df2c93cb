import { folderOf, foldersUp } from "../../ecosystem/paths.ts";
import { groupBy } from "../../project/collections.ts";

/** Left out whole whatever it holds, because work records and local files are written there later. */
const HARNESS_FOLDER = ".harness";

/** A file or a folder to keep out of a package. */
export interface Exclusion {
  path: string;
  isFolder: boolean;
  /** The files of ours that it covers. */
  files: string[];
}

/**
 * The fewest paths that cover our files and none of the team's, so that a package holds what it would without us.
 * `ownFolders` were ours alone in an earlier run. They stay whole, or each new skill of the team's would rewrite the list.
 */
export function exclusionsFor(
  ours: readonly string[],
  theirs: readonly string[],
  ownFolders: readonly string[],
): Exclusion[] {
  const shared = new Set(theirs.filter(isHidden).flatMap((file) => foldersUp(folderOf(file))));
  const isOurs = (folder: string): boolean =>
    folder === HARNESS_FOLDER || ownFolders.includes(folder) || (isHidden(folder) && !shared.has(folder));

  const byPath = groupBy([...new Set(ours)].sort(), (file) => foldersUp(folderOf(file)).findLast(isOurs) ?? file);
  return [...byPath].map(([path, files]) => ({ path, files, isFolder: path !== files[0] }));
}

/** A folder such as docs/ is the team's to fill, even when our files are the first in it. */
function isHidden(path: string): boolean {
  return path.startsWith(".") && path !== ".";
}

/** The path as a glob. Each tool escapes in its own way, and all of them know `?`. */
export function globOf({ path }: Exclusion): string {
  return path.replace(/[\s*[\]{}()!#"'\\]/g, "?");
}

/** As a line of an ignore file at the root. */
export function rooted(exclusion: Exclusion): string {
  return `/${globOf(exclusion)}`;
}

/** For tools that match a pattern against files alone. */
export function everyFileOf(exclusion: Exclusion): string {
  return globOf(exclusion) + (exclusion.isFolder ? "/**" : "");
}

/** The exclusions whose files a package would otherwise hold. */
export function takenBy(exclusions: readonly Exclusion[], takes: (file: string) => boolean): Exclusion[] {
  return exclusions.filter(({ files }) => files.some(takes));
}
