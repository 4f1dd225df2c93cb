import { isDeepStrictEqual } from "node:util";
import { field, keysOf } from "../../ecosystem/fields.ts";
import { groupsOf, without } from "../../project/collections.ts";
import { isRecord } from "../../project/json/parse.ts";
import { code } from "../../project/markdown.ts";
import { redactData } from "../../project/redact.ts";
import { someOf } from "../../project/text.ts";

/** One way in which two parsed files differ. A side that lacks the value is undefined. */
export interface Difference {
  at: string[];
  before?: unknown;
  after?: unknown;
  /** The value is an item of the list at `at`, or a line of the text there. */
  isItem?: boolean;
}

/** One change to a setting. */
export interface Statement {
  /** A sentence of Markdown, with all of the user's text in code spans. */
  change: string;
  /** It is known to make the harness check or stop less. */
  loosens: boolean;
}

/** Keys by which an object in a list is known. */
const NAMING_KEYS = ["id", "name", "path"];
/** Keys that hold what a hook, a job or a step runs. */
const RUNNING_KEYS = ["command", "bash", "run", "script", "entry", "uses"];
const LONGEST_VALUE = 100;
const NAMED_ITEMS = 5;

/** Layout, comments and the order of keys and items make no difference. */
export function differences(before: unknown, after: unknown, at: string[] = []): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];

  const sides = [before, after].filter((side) => side !== undefined);
  if (sides.every(Array.isArray)) return listDifferences([before ?? []].flat(), [after ?? []].flat(), at);

  // A job that comes or goes is one change, and not one for each of its keys.
  if (sides.every(isRecord) && (sides.length === 2 || commandsIn(sides).length === 0)) {
    const keys = [...new Set(keysOf(before, after))];
    if (keys.length > 0) return keys.flatMap((key) => differences(field(before, key), field(after, key), [...at, key]));
  }

  if (typeof before === "string" && typeof after === "string" && `${before}${after}`.includes("\n")) {
    return listDifferences(linesOf(before), linesOf(after), at);
  }
  return [{ at, before, after }];
}

export function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function listDifferences(before: unknown[], after: unknown[], at: string[]): Difference[] {
  const added = without(after, before, (item) => JSON.stringify(item));

  const changed = without(before, after, (item) => JSON.stringify(item)).flatMap((item): Difference[] => {
    const twin = added.findIndex((other) => isSameThing(item, other));
    if (twin === -1) return [{ at, before: item, isItem: true }];

    return differences(item, added.splice(twin, 1)[0], [...at, ...namesOf(item).slice(0, 1)]);
  });
  return [...changed, ...added.map((item) => ({ at, after: item, isItem: true }))];
}

/** Whether one object is an edit of the other. */
function isSameThing(one: unknown, other: unknown): boolean {
  const isShared = (read: (value: unknown) => string[]): boolean =>
    read(one).length > 0 && isDeepStrictEqual(read(one), read(other));
  return isShared(namesOf) || isShared(commandsIn);
}

function namesOf(value: unknown): string[] {
  return NAMING_KEYS.map((key) => field(value, key)).filter((name) => typeof name === "string");
}

function commandsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(commandsIn);
  if (!isRecord(value)) return [];

  return Object.entries(value).flatMap(([key, inner]) => {
    const texts = RUNNING_KEYS.includes(key) ? [inner].flat().filter((each) => typeof each === "string") : [];
    return texts.length > 0 ? texts : commandsIn(inner);
  });
}

/** A sentence for each difference, and one for all the items that a list gains or loses. */
export function inWords(found: readonly Difference[], loosens: (difference: Difference) => boolean): Statement[] {
  const sentenceKey = (difference: Difference): string => {
    const { at, after, isItem } = difference;
    return JSON.stringify(isItem ? [at, after === undefined, loosens(difference)] : difference);
  };
  return groupsOf(found, sentenceKey).map((alike) => ({ change: sentence(alike), loosens: loosens(alike[0]) }));
}

function sentence(alike: readonly [Difference, ...Difference[]]): string {
  const [{ at, before, after, isItem }] = alike;
  const place = at.length === 0 ? "The file" : code(at.join("."));
  const named = (side: "before" | "after"): string =>
    someOf(
      alike.map((difference) => shown(difference[side], at.at(-1))),
      NAMED_ITEMS,
    );

  if (isItem) return after === undefined ? `${place} loses ${named("before")}.` : `${place} gains ${named("after")}.`;
  if (after === undefined) return `${place} is removed; it was ${named("before")}.`;
  if (before !== undefined) return `${place} changes from ${named("before")} to ${named("after")}.`;
  return isRecord(after) ? `${place} is added: ${named("after")}.` : `${place} is set to ${named("after")}.`;
}

/** A value in a few words. Its key may be all that shows it to be a secret. */
export function shown(value: unknown, key = "value"): string {
  const [redacted] = Object.values(redactData({ [key]: value }));
  const commands = commandsIn(redacted);
  if (commands.length > 0) return `an entry that runs ${someOf(commands.map(shortened))}`;

  return shortened(typeof redacted === "string" && redacted.trim() ? redacted : String(JSON.stringify(redacted)));
}

function shortened(text: string): string {
  return code(text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
}
