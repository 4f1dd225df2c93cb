import { posix } from "node:path";

/** The folder that holds a path, which is "" for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** An empty segment, "." or "..". */
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalises. The root is "", and a path that leaves the repository starts with "..". */
export function joinPath(...parts: string[]): string {
  const joined = parts.join("/");
  return NEEDS_NORMALISING.test(joined) ? posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "") : joined;
}

/** A folder and each one above it, ending with the root. */
export function foldersUp(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUp(folderOf(folder))];
}
