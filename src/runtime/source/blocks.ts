import { forLatest, once } from "../../project/memo.ts";
import type { ScannedSource } from "./scan.ts";

const closersIn = forLatest(({ code }: ScannedSource) => pairBrackets(code));

/** The offset of the bracket that closes the one at `open`, or the end of the code when none does. */
export function closerOf(source: ScannedSource, open: number): number {
  return closersIn(source).get(open) ?? source.code.length;
}

function pairBrackets(code: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  const brackets = /[()[\]{}]/g;

  while (brackets.test(code)) {
    const at = brackets.lastIndex - 1;
    const bracket = code[at];
    if (bracket === "(" || bracket === "[" || bracket === "{") open.push(at);
    else pairs.set(open.pop() ?? -1, at);
  }
  return pairs;
}

/** Where the Python block ends whose header is indented by `indent` and has been read up to `from`. */
export function indentedEnd(source: ScannedSource, from: number, indent: number): number {
  // A line that starts with a quote or a closing bracket continues the one before, however it is indented.
  const dedent = new RegExp(`\\n[ \\t]{0,${indent}}[^\\s"')\\]}]`, "g");
  dedent.lastIndex = from;

  const end = dedent.exec(source.code)?.index ?? source.code.length;
  return source.code.slice(0, end).trimEnd().length;
}

/** What a sticky pattern matches at `offset`. */
export function matchAt(pattern: RegExp, code: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(code);
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\w$\u0080-\uffff]+/g));
}

const WORD_CHARACTER = /[\w$\u0080-\uffff]/;
/** A search for one word is far quicker than listing them all, but a search for each of thousands is not linear. */
const MOST_SEARCHES = 200;

/** Says whether the text has a whole word. */
export function wordFinder(text: string): (word: string) => boolean {
  const all = once(() => wordsIn(text));
  const isEdge = (at: number): boolean => !WORD_CHARACTER.test(text.charAt(at));
  let searches = 0;

  return (word) => {
    if (++searches > MOST_SEARCHES || !/^[\w$]+$/.test(word)) return all().has(word);

    let at = text.indexOf(word);
    while (at !== -1 && !(isEdge(at - 1) && isEdge(at + word.length))) at = text.indexOf(word, at + word.length);
    return at !== -1;
  };
}
