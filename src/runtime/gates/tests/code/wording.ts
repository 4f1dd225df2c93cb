import type { Lexeme } from "../../../source/lexemes.ts";

const LAYOUT = /^[(),;\\]$/;

export function isString(word: string): boolean {
  return word.length > 1 && word.startsWith('"');
}

export function isName(word: string): boolean {
  return /^[\p{L}_$]/u.test(word);
}

/** What a stretch of code says, less all that a formatter may change. */
export function wordsOf(lexemes: readonly Lexeme[], start: number, end: number): string[] {
  const words: string[] = [];

  for (let at = start; at < end; at++) {
    const [before = "", text = "", next = ""] = [-1, 0, 1].map((step) => lexemes[at + step]?.text);
    const isJoined = isString(before) || (before === "+" && isString(lexemes[at - 2]?.text ?? ""));

    if (text === "(" && next === ")") words.push("()");
    else if (LAYOUT.test(text) || isTypeHint(before, text, next)) continue;
    else if (text === "+" && isString(before) && isString(next)) continue;
    else if (isString(text) && isJoined && words.length > 0) words.push(`${words.pop()?.slice(0, -1)}${text.slice(1)}`);
    else if (next === ":" && /^"\w+"$/.test(text)) words.push(text.slice(1, -1));
    else words.push(text === "?." ? "." : text);
  }
  return words;
}

/** The `!` in `user!.name`, which only a type checker reads. */
function isTypeHint(before: string, text: string, next: string): boolean {
  return text === "!" && /[\w)\]]$/.test(before) && /^[.),]$/.test(next);
}

/** The words of a test or an assertion as one text, to look it up by. */
export function wordingOf({ words }: { words: readonly string[] }): string {
  return words.join(" ");
}

/** The neighbouring pairs in a list of words, by which two lists are compared. */
export function pairsIn(words: readonly string[]): Set<string> {
  return new Set(words.map((word, at) => `${words[at - 1]} ${word}`));
}

/** From 0 for nothing in common to 1 for the same. */
export function likeness(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of one) if (other.has(item)) shared++;
  return (2 * shared) / (one.size + other.size || 1);
}
