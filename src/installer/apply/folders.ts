import fs from "node:fs";
import path from "node:path";
import { memoised } from "../../project/memo.ts";
import { relativeTo } from "../../project/paths.ts";

/** Removes `folder` and then each parent, for as long as they are empty. The root and those in `keep` stay. */
export function removeEmptyFolders(root: string, folder: string, keep: readonly string[] = []): void {
  for (let at = folder; at !== "." && !keep.includes(at); at = path.posix.dirname(at)) {
    const absolute = path.join(root, at);
    if (!fs.existsSync(absolute)) continue;

    try {
      fs.rmdirSync(absolute);
    } catch {
      return;
    }
  }
}

/** The nearest folder above `file` that exists, relative to the root. It starts with ".." when the root does not. */
export function nearestFolder(root: string, file: string): string {
  let folder = path.posix.dirname(file);
  while (!fs.existsSync(path.join(root, folder))) folder = path.posix.join(folder, "..");
  return folder;
}

/** The folders that exist, are empty, and will hold one of `files`. */
export function emptyFoldersAbove(root: string, files: readonly string[]): string[] {
  const folders = new Set(files.map((file) => nearestFolder(root, file)));
  return [...folders].filter(
    (folder) => !/^\.\.?(\/|$)/.test(folder) && fs.readdirSync(path.join(root, folder)).length === 0,
  );
}

/** Every file and link below `folder`, relative to the root. */
export function filesBelow(root: string, folder: string): string[] {
  const absolute = path.join(root, folder);
  const entries = fs.existsSync(absolute) ? fs.readdirSync(absolute, { recursive: true, withFileTypes: true }) : [];
  const prefixOf = memoised((parent: string) => `${relativeTo(root, parent)}/`.replace(/^\.\//, ""));
  return entries.filter((entry) => !entry.isDirectory()).map((entry) => prefixOf(entry.parentPath) + entry.name);
}
