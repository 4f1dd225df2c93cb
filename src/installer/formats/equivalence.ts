import { isDeepStrictEqual } from "node:util";
import { withoutStyle } from "../../project/text.ts";
import { editorFor } from "./editors.ts";

const STRUCTURED = /\.(jsonc?|ya?ml|toml)$/i;
/** In any other file, such as a script or .gitignore, an indent, a backslash or a quote changes the meaning. */
const FORMATTED = /\.(mdc?|[cm]?[jt]s)$/i;

/** Whether two texts differ only in what a formatter changes. */
export function isReformatting(file: string, a: string, b: string): boolean {
  if (a === b) return true;
  if (!STRUCTURED.test(file)) return readsTheSame(file, a, b);

  const value = valueIn(file, a);
  const comments = (text: string): string => withoutStyle(commentsIn(text).join("\n"));
  return value !== undefined && isDeepStrictEqual(value, valueIn(file, b)) && comments(a) === comments(b);
}

/** As `isReformatting`, for parts of a file, which cannot be parsed. */
export function readsTheSame(file: string, a: string, b: string): boolean {
  if (!FORMATTED.test(file) && !STRUCTURED.test(file)) return a.trimEnd() === b.trimEnd();

  const words = (text: string): unknown => text.match(/[a-z\d]+/gi);
  return withoutStyle(a) === withoutStyle(b) && isDeepStrictEqual(words(a), words(b));
}

/** False for JSON, YAML or TOML that does not parse. */
export function isWellFormed(file: string, text: string): boolean {
  return !STRUCTURED.test(file) || valueIn(file, text) !== undefined;
}

function valueIn(file: string, text: string): unknown {
  try {
    return editorFor(file).parse(text);
  } catch {
    return undefined;
  }
}

export function commentsIn(text: string): string[] {
  return text.match(/(?<!\S)(#|\/\/|\/\*).*/g) ?? [];
}
