import type { JsonStyle } from "../../project/json/print.ts";
import type { OwnedFile } from "../../project/manifest.ts";
import type { FileState } from "./tree.ts";

export type Side = "mine" | "theirs";

export interface ReconcileOptions {
  /** Texts that we once rendered, by content hash. */
  bases: ReadonlyMap<string, string>;
  force?: boolean;
  /** The manifest is being rebuilt, so a file with no record may still be ours. */
  rebuilding?: boolean;
  /** How the user settled conflicts, by path. */
  resolutions?: ReadonlyMap<string, Side>;
  jsonStyle?: JsonStyle;
}

/** One path: what is there, and what the manifest says of it. */
export interface Subject extends ReconcileOptions {
  path: string;
  current?: FileState;
  owned?: OwnedFile;
}

/** What to do with one path. */
export interface Outcome {
  /** Its new state; null deletes it. Absent leaves it alone. */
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

/** How one kind of artifact is owned. */
export interface Policy<A> {
  sync(artifact: A, subject: Subject): Outcome;
  /** For a path that exists and is no longer planned. */
  retire(subject: Subject & { current: FileState; owned: OwnedFile }): Outcome;
  isEdited(subject: Subject & { current: FileState; owned: OwnedFile }): boolean;
}

export function textState(text: string, executable?: boolean): FileState {
  return { bytes: Buffer.from(text), executable };
}

/** Retires a file that is wholly ours: it goes unless the user edited it, or had it first. */
export function removeUnlessEdited(edited: boolean, owned: OwnedFile): Outcome {
  if (owned.found) return {};
  return edited ? { kept: true, notices: ["it is no longer needed, and stays because you edited it"] } : { next: null };
}
