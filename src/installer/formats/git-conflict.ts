const HUNK = /^<{7} .*\r?\n([\s\S]*?)(?:^\|{7}.*\r?\n[\s\S]*?)?^={7}\r?\n([\s\S]*?)^>{7} .*(?:\r?\n)?/gm;

/** A text that has git's conflict markers, as it would be with one branch's side of every hunk. */
export interface ConflictSide {
  text: string;
  /** The lines that the other branch had in those hunks instead. */
  dropped: string[];
}

export function conflictSides(text: string): [ours: ConflictSide, theirs: ConflictSide] {
  const hunks = [...text.matchAll(HUNK)];
  const linesOf = (group: number): string[] => hunks.flatMap((hunk) => hunk[group]?.match(/.+/g) ?? []);

  const side = (kept: number, other: number): ConflictSide => {
    const own = new Set(linesOf(kept));
    return { text: text.replace(HUNK, `$${kept}`), dropped: linesOf(other).filter((line) => !own.has(line)) };
  };
  return [side(1, 2), side(2, 1)];
}
