import { groupBy, without } from "../../project/collections.ts";
import { code } from "../../project/markdown.ts";
import { counted, someOf } from "../../project/text.ts";
import { type BaselineEntry, COMMITTED, entryKey, parseBaseline } from "../gates/baseline/file.ts";
import type { Statement } from "./differences.ts";

const NAMED_FILES = 5;

/** An entry that follows a renamed file, or that an upgrade gave a fingerprint, is neither growth nor a fix. */
export function baselineChanges(
  before: string | undefined,
  after: string | undefined,
  exists: (file: string) => boolean,
): Statement[] {
  const was = parseBaseline(before);
  const is = parseBaseline(after);
  let added = without(is, was, entryKey);
  let removed = without(was, is, entryKey);

  function pairOff(mayHaveMoved: (entry: BaselineEntry) => boolean, identify: (entry: BaselineEntry) => string): void {
    const moved = removed.filter(mayHaveMoved);
    removed = [...removed.filter((entry) => !mayHaveMoved(entry)), ...without(moved, added, identify)];
    added = without(added, moved, identify);
  }

  pairOff(
    ({ fingerprint }) => fingerprint === COMMITTED,
    ({ file, rule }) => `${file} ${rule}`,
  );
  pairOff(
    ({ file }) => !exists(file),
    ({ fingerprint }) => fingerprint,
  );

  const growth = [...groupBy(added, ({ gate }) => gate)].map(([gate, entries]) => {
    const files = someOf([...new Set(entries.map(({ file }) => code(file)))], NAMED_FILES);
    const change = `The baseline grows by ${counted(entries.length, "finding")} of the ${code(gate)} gate, in ${files}.`;
    return { change, loosens: true };
  });

  if (removed.length === 0) return growth;
  return [...growth, { change: `The baseline drops ${counted(removed.length, "finding")}.`, loosens: false }];
}
