import { isDeepStrictEqual } from "node:util";
import { withoutStyle } from "../../project/text.ts";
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
