import { diff3Merge } from "node-diff3";
import { isWellFormed, readsTheSame } from "./equivalence.ts";

export interface Merge {
  /** Both sets of changes. Where they clash, our new lines. Never has conflict markers. */
  text: string;
  clean: boolean;
}

/** Merges the user's edits to `base` with ours. All three have LF line ends. */
export function mergeTexts(file: string, base: string, user: string, next: string): Merge {
  const regions = diff3Merge(user.split("\n"), base.split("\n"), next.split("\n"), { excludeFalseConflicts: true });
  const text = regions.flatMap((region) => region.ok ?? region.conflict?.b ?? []).join("\n");
  if (!isWellFormed(file, text)) return { text: next, clean: false };

  const clashes = regions.some(
    ({ conflict }) => conflict && !readsTheSame(file, conflict.a.join("\n"), conflict.o.join("\n")),
  );
  return { text, clean: !clashes };
}
