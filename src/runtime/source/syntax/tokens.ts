import { memoised } from "../../../project/memo.ts";
import type { Cursor, Token } from "./cursor.ts";

/** What can be met inside a comment or a string. The patterns have no capturing groups. */
export interface Body {
  end: RegExp | string;
  /** Passed over: an escape. */
  skip?: RegExp | string;
  /** An interpolation. If it ends in an opening bracket, code follows up to the matching one. */
  hole?: RegExp | string;
  /** Opens an inner level, which takes an `end` of its own. */
  nest?: RegExp | string;
}

export const ESCAPE = /\\\r?[\s\S]/;
export const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };
export const LINE_END = "(?=\\r?\\n)";

export function compile({ skip, end, hole, nest }: Body): RegExp {
  const groups = [skip, end, hole, nest].map((part = "[]") => `(${typeof part === "string" ? part : part.source})`);
  return new RegExp(groups.join("|"), "g");
}

/** Blanks a compiled body, and leaves the cursor past its end. */
export function readBody(cursor: Cursor, body: RegExp): void {
  let from = cursor.at;
  let depth = 0;

  for (let match = cursor.next(body); match; match = cursor.next(body)) {
    const [, , end, hole, nest] = match;

    if (nest !== undefined) depth++;
    if (end !== undefined && --depth < 0) {
      cursor.blank(from, match.index);
      return;
    }
    if (hole !== undefined) {
      cursor.blank(from, match.index);
      if (/[{(]$/.test(hole)) cursor.readNested();
      from = cursor.at;
    }
  }
  cursor.blank(from, cursor.at);
}

/** A string, whose body may depend on how it was opened. Its quotes stay. */
export function quotedString(opens: RegExp, body: Body | ((opener: string) => Body)): Token {
  const patternFor = memoised((opener: string) => compile(typeof body === "function" ? body(opener) : body));
  return { opens, read: (cursor, opener) => readBody(cursor, patternFor(opener)) };
}

/** A string with backslash escapes. One that is left open ends with its line, so a misreading stays on that line. */
export function oneLineString(opens: RegExp, hole?: RegExp): Token {
  return quotedString(opens, (quote) => ({ skip: ESCAPE, end: `${quote}|${LINE_END}`, hole }));
}

/** A comment, which is blanked with its delimiters. */
export function comment(opens: RegExp, end: RegExp, nest?: RegExp): Token {
  const search = new RegExp(nest ? `${end.source}|(${nest.source})` : end.source, "g");

  function read(cursor: Cursor, opener: string): void {
    const start = cursor.at - opener.length;
    for (let depth = 1; depth > 0; ) depth += cursor.next(search)?.[1] === undefined ? -1 : 1;

    cursor.blank(start, cursor.at);
    cursor.comments.push({ start, end: cursor.at });
  }
  return { opens, read };
}

export function lineComment(opens: RegExp): Token {
  return comment(opens, /[^\n]*/);
}

export const SLASH_COMMENT = lineComment(/\/\//);
export const BLOCK_COMMENT = comment(/\/\*/, /\*\//);
export const NESTED_COMMENT = comment(/\/\*/, /\*\//, /\/\*/);
