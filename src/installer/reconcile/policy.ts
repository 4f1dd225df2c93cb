import type { JsonStyle } from "../../project/json/print.ts";
import type { OwnedFile } from "../../project/manifest.ts";
import type { FileState } from "./disk.ts";
import type { MergeBases } from "./merge-bases.ts";
import type { FileOutcome } from "./outcome.ts";

export type Side = "mine" | "theirs";

export interface ReconcileOptions {
  mergeBases: MergeBases;
  force?: boolean;
  /** The manifest is being rebuilt, so a file with no record may still be ours. */
  rebuilding?: boolean;
  /** An entry may be missing because the user took one side of a git conflict, rather than deleted it. */
  branchesMerged?: boolean;
  /** The targets that git ignores. A clone lacks these files, or our entries in them, though nobody deleted anything. */
  ignored?: ReadonlySet<string>;
  /** How the user settled conflicts, by path. */
  resolutions?: ReadonlyMap<string, Side>;
  jsonStyle?: JsonStyle;
}

/** One path: what is there, and what the manifest says of it. */
export interface Subject extends ReconcileOptions {
  path: string;
  current?: FileState;
  owned?: OwnedFile;
  isIgnored?: boolean;
  /** What we last rendered for this path, by content hash. Two texts, after branches that each ran us are merged. */
  bases: ReadonlyMap<string, string>;
}

/** How one kind of artifact is owned. */
export interface OwnershipPolicy<A> {
  sync(artifact: A, subject: Subject): FileOutcome;
  /** For a path that exists and is no longer planned. */
  retire(subject: Subject & { current: FileState; owned: OwnedFile }): FileOutcome;
  isEdited(subject: Subject & { current: FileState; owned: OwnedFile }): boolean;
}

export function textState(text: string, executable?: boolean): FileState {
  return { bytes: Buffer.from(text), executable };
}

/** Retires a file that is wholly ours: it goes unless the user edited it, or had it first. */
export function removeUnlessEdited(edited: boolean, owned: OwnedFile): FileOutcome {
  if (owned.found) return {};
  return edited ? { kept: true, notices: ["it is no longer needed, and stays because you edited it"] } : { next: null };
}
