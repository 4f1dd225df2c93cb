import type { OwnedFile } from "../../project/manifest.ts";
import type { FileState } from "./disk.ts";

/** What to do with one path. */
export interface FileOutcome {
  /** The file's new state. Null deletes the file, and undefined leaves it alone. */
  next?: FileState | null;
  /** The manifest's record from now on. Absent when the path is not ours. */
  owned?: OwnedFile;
  /** The text behind `owned.hash`, to be kept as the next merge base. */
  base?: string;
  /** The user's own lines are part of `next`. */
  merged?: boolean;
  /** `next` drops something that the user typed, so the file is backed up first. */
  backup?: boolean;
  /** In a conflict: the file as it would be with our side of each clash. */
  proposal?: string;
  /** The file is no longer ours, and stays because the user edited it. */
  kept?: boolean;
  notices?: string[];
}

/** An outcome, with the path that we know the file by and the one that a write lands on. */
export interface Reconciled extends FileOutcome {
  path: string;
  /** Absent when something is in the way. */
  target?: string;
}
