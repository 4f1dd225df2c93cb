import { forLatest } from "../../project/memo.ts";
import type { SourceFile } from "./file.ts";
import { Cursor, type Span } from "./syntax/cursor.ts";
import { dialectOf, type Language } from "./syntax/languages.ts";

export type { Language, Span };

export interface ScannedSource {
  language: Language;
  /**
   * The text with comments and the contents of strings turned to spaces. Quotes, interpolated code, offsets and
   * newlines stay, so a match in `code` can be read from the file's text at the same place.
   */
  code: string;
  comments: readonly Span[];
  /** The line, counted from 1, that holds `offset`. */
  lineOf(offset: number): number;
}

/** Undefined for a file that is not source code. */
export function languageOf(path: string): Language | undefined {
  return dialectOf(path)?.language;
}

/** Separates a file's code from its comments and strings, once for all gates. Undefined for other files. */
export const scanSource = forLatest((file: SourceFile): ScannedSource | undefined => {
  const dialect = dialectOf(file.path);
  if (!dialect) return undefined;

  const cursor = new Cursor(file.text, dialect.syntax);
  const code = cursor.scan();
  return { language: dialect.language, code, comments: cursor.comments, lineOf: lineFinder(file.text) };
});

/** Counts on from the last answer, so asking in the order of the text reads it once. */
function lineFinder(text: string): (offset: number) => number {
  let line = 0;
  let start = 0;
  let end = -1;

  return (offset) => {
    for (; offset < start; line--) {
      end = start - 1;
      start = end === 0 ? 0 : text.lastIndexOf("\n", end - 1) + 1;
    }
    for (; offset > end; line++) {
      start = end + 1;
      end = text.indexOf("\n", start);
      if (end === -1) end = Number.POSITIVE_INFINITY;
    }
    return line;
  };
}
