import { HarnessError } from "../../project/errors.ts";
import { contentHash } from "../../project/manifest.ts";
import { conflictMarkerLine } from "../../project/text.ts";
import { isReformatting } from "../formats/equivalence.ts";
import { conflictSides } from "../formats/git-conflict.ts";
import { mergeTexts } from "../formats/merge.ts";
import type { FileOutcome } from "./outcome.ts";
import type { Subject } from "./policy.ts";

/** What becomes of text that both we and the user may change: a whole file, or a block. */
export interface TextUpdate extends Pick<FileOutcome, "base" | "merged" | "backup" | "proposal"> {
  /** Absent when it stays as it is. */
  text?: string;
  hash?: string;
}

/** Whether `text` is something we rendered, give or take a formatter. */
export function isUnedited(text: string, { path, owned, bases }: Subject): boolean {
  const hash = contentHash(text);
  if (hash === owned?.hash || bases.has(hash)) return true;

  return [...bases.values()].some((base) => isReformatting(path, text, base));
}

/** `text` is the user's and `wanted` is ours, both with LF line ends. `firstLine` is where `text` starts in the file. */
export function updateText(text: string, wanted: string, subject: Subject, firstLine = 1): TextUpdate {
  const { path, owned, force, resolutions } = subject;
  const adopted = { hash: contentHash(wanted), base: wanted };

  if (text === wanted) return adopted;
  if (force && isReformatting(path, text, wanted)) return adopted;
  if (force) return { ...adopted, text: wanted, backup: !isUnedited(text, subject) };

  if (conflictMarkerLine(text) !== undefined) {
    const settled = withoutGitConflict(text, subject, firstLine);
    const update = updateText(settled, wanted, subject);
    return update.proposal === undefined ? { text: settled, merged: true, ...update } : update;
  }

  const base = closestBase(text, subject);
  const hash = base === undefined ? owned?.hash : contentHash(base);
  if (adopted.hash === hash) return adopted;
  if (isReformatting(path, text, wanted)) return adopted;
  if (isUnedited(text, subject)) return { ...adopted, text: wanted };

  const merge = base === undefined ? { text: wanted, clean: false } : mergeTexts(path, base, text, wanted);
  if (merge.clean) return { ...adopted, text: merge.text, merged: true };

  const side = resolutions?.get(path);
  if (side === "mine") return adopted;
  if (side === "theirs") return { ...adopted, text: merge.text, merged: true, backup: true };
  return { hash, base, proposal: merge.text };
}

/** After a merge of two branches there may be two bases, and the user may have kept the text of either. */
function closestBase(text: string, { owned, bases }: Subject): string | undefined {
  const recorded = bases.get(owned?.hash ?? "");
  const lines = new Set(text.split("\n"));

  const distance = (base: string): number => {
    const own = new Set(base.split("\n"));
    return [...own].filter((line) => !lines.has(line)).length + [...lines].filter((line) => !own.has(line)).length;
  };
  const candidates = [...(recorded === undefined ? [] : [recorded]), ...bases.values()];
  return candidates.sort((a, b) => distance(a) - distance(b))[0];
}

/** Takes a side, if all that goes with the other is lines that we rendered. */
function withoutGitConflict(text: string, { path, bases }: Subject, firstLine: number): string {
  const rendered = new Set([...bases.values()].flatMap((base) => base.split("\n")));
  const side = conflictSides(text).find(({ dropped }) => dropped.every((line) => rendered.has(line)));
  if (side && conflictMarkerLine(side.text) === undefined) return side.text;

  throw new HarnessError("it has git conflict markers", {
    file: path,
    line: firstLine + (conflictMarkerLine(text) ?? 1) - 1,
    remedy:
      "Keep the lines you want and run the command again, or let create-harness --force back it up and rewrite it.",
  });
}
