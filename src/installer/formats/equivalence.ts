import { isDeepStrictEqual } from "node:util";
import { editorFor } from "./editors.ts";

const STRUCTURED = /\.(jsonc?|ya?ml|toml)$/i;

/** Whether two texts differ only in what a formatter changes. */
export function isReformatting(file: string, a: string, b: string): boolean {
  if (a === b) return true;
  if (!STRUCTURED.test(file)) return withoutStyle(a) === withoutStyle(b);

  const value = valueIn(file, a);
  return value !== undefined && isDeepStrictEqual(value, valueIn(file, b)) && commentsIn(a) === commentsIn(b);
}

/** False for JSON, YAML or TOML that does not parse. */
export function isWellFormed(file: string, text: string): boolean {
  return !STRUCTURED.test(file) || valueIn(file, text) !== undefined;
}

/** Text less its wrapping, indents, table padding, escapes, final commas, and choice of bullet, emphasis and quote. */
export function withoutStyle(text: string): string {
  return text
    .replace(/^[ \t]*[*+] /gm, "- ")
    .replace(/-{3,}/g, "---")
    .replace(/[\s\\;]+/g, "")
    .replace(/,(?=[)\]}])/g, "")
    .replaceAll("_", "*")
    .replaceAll("'", '"');
}

function valueIn(file: string, text: string): unknown {
  try {
    return editorFor(file).parse(text);
  } catch {
    return undefined;
  }
}

function commentsIn(text: string): string {
  return withoutStyle(text.match(/(?<!\S)(#|\/\/|\/\*).*/g)?.join("\n") ?? "");
}
