import { HarnessError } from "../../project/errors.ts";
import { contentHash } from "../../project/manifest.ts";
import { conflictMarkerLine } from "../../project/text.ts";
import { isReformatting } from "../formats/equivalence.ts";
import { mergeTexts } from "../formats/merge.ts";
import type { Outcome } from "./outcome.ts";
import type { Subject } from "./policy.ts";

/** What becomes of text that both we and the user may change: a whole file, or a block. */
export interface TextUpdate extends Pick<Outcome, "base" | "merged" | "backup" | "proposal"> {
  /** Absent when it stays as it is. */
  text?: string;
  hash?: string;
}

/** Whether `text` is something we rendered, give or take a formatter. */
export function isUnedited(text: string, { path, owned, bases }: Subject): boolean {
  const hash = contentHash(text);
  if (hash === owned?.hash || bases.has(hash)) return true;

  const base = bases.get(owned?.hash ?? "");
  return base !== undefined && isReformatting(path, text, base);
}

/** `text` is the user's and `wanted` is ours, both with LF line ends. `firstLine` is where `text` starts in the file. */
export function updateText(text: string, wanted: string, subject: Subject, firstLine = 1): TextUpdate {
  const { path, owned, bases, force, resolutions } = subject;
  const adopted = { hash: contentHash(wanted), base: wanted };

  if (text === wanted) return adopted;
  if (force)
    return isReformatting(path, text, wanted)
      ? adopted
      : { ...adopted, text: wanted, backup: !isUnedited(text, subject) };

  refuseConflictMarkers(path, text, firstLine);
  if (adopted.hash === owned?.hash && !bases.has(contentHash(text))) return adopted;
  if (isReformatting(path, text, wanted)) return adopted;
  if (isUnedited(text, subject)) return { ...adopted, text: wanted };

  const base = bases.get(owned?.hash ?? "");
  const merge = base === undefined ? { text: wanted, clean: false } : mergeTexts(path, base, text, wanted);
  if (merge.clean) return { ...adopted, text: merge.text, merged: true };

  const side = resolutions?.get(path);
  if (side === "mine") return adopted;
  if (side === "theirs") return { ...adopted, text: merge.text, merged: true, backup: true };
  return { hash: owned?.hash, base, proposal: merge.text };
}

function refuseConflictMarkers(file: string, text: string, firstLine: number): void {
  const line = conflictMarkerLine(text);
  if (line === undefined) return;

  throw new HarnessError("it has git conflict markers", {
    file,
    line: firstLine + line - 1,
    remedy: "Keep either side and run the command again, or let create-harness --force back it up and rewrite it.",
  });
}
