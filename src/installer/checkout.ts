import type { Config } from "../project/config/index.ts";
import { notCheckedOut, outsideSparseCheckout, requireInCheckout } from "../project/sparse.ts";
import type { Installation } from "./installation.ts";
import type { Change, Notice } from "./reconcile/changes.ts";

/**
 * Refuses a run that took a file for absent when it is only not checked out, or whose changes `git add` would not take.
 * Call it once the changes are worked out, when `disk` knows all that was read.
 */
export function requireWholeCheckout({ disk, skipped }: Installation, changes: readonly Change[]): void {
  const { root } = disk;
  const written = changes.filter(({ action }) => action !== "conflict").map(({ target }) => target);

  requireInCheckout(root, [
    ...notCheckedOut(root, skipped, disk.pathsRead()),
    ...written.filter((file) => skipped.has(file)),
    ...outsideSparseCheckout(root, written),
  ]);
}

/** Detecting again would drop the saved folders that it cannot see. */
export function requireSavedFolders({ disk, skipped }: Installation, { workspaces, layout = {} }: Config): void {
  const folders = [...workspaces.map(({ path }) => path), ...Object.keys(layout)];
  const inside = [...skipped].filter((file) => folders.some((folder) => file.startsWith(`${folder}/`)));
  requireInCheckout(disk.root, notCheckedOut(disk.root, skipped, inside));
}

export const PARTLY_SEEN: Notice = {
  message:
    "This is a sparse checkout, and the rest of the repository was not looked at. " +
    "In a whole checkout, run create-harness --yes, then node .harness/cli baseline --grow.",
};
