import path from "node:path";
import type * as z from "zod/mini";
import { isRecord } from "../../../project/json/parse.ts";
import { writeRecord } from "../../../project/record-files.ts";
import { type Origin, parseWith } from "../../../project/schema.ts";
import { decodeExactly, lineEndOf, readBytes, splitBom, toLf } from "../../../project/text.ts";
import { folded } from "../fields.ts";

/** Long lines stay whole, as prettier leaves them. */
export const YAML_STYLE = { lineWidth: 0, flowCollectionPadding: false } as const;

/** The key among `keys` that is `key` in some spelling, or else `key` itself. */
export function spelling(key: string, keys: readonly string[]): string {
  return keys.find((candidate) => folded(candidate) === folded(key)) ?? key;
}

/** Reads a record as people type it: keys in any letter case, and an empty value for one that is not known yet. */
export function parseTyped<T extends z.ZodMiniObject>(schema: T, value: unknown, origin: Origin): z.output<T> {
  if (!isRecord(value)) return parseWith(schema, value, origin);

  const known = Object.keys(schema.shape);
  const filled = Object.entries(value).filter(([, item]) => item !== null && item !== "");
  return parseWith(schema, Object.fromEntries(filled.map(([key, item]) => [spelling(key, known), item])), {
    file: origin.file,
    lineOf: ([key, ...rest]) =>
      origin.lineOf?.(key === undefined ? [] : [spelling(String(key), Object.keys(value)), ...rest]),
  });
}

/** Edits a file as LF text, and keeps the line ends and byte-order mark that it was saved with. */
export function editText(root: string, file: string, edit: (text: string) => string): void {
  const [mark, text] = splitBom(decodeExactly(readBytes(path.join(root, file)) ?? Buffer.alloc(0), file));
  writeRecord(root, file, mark + edit(toLf(text)).replaceAll("\n", lineEndOf(text)));
}
