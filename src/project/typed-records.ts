import path from "node:path";
import { visit } from "yaml";
import type * as z from "zod/mini";
import { assertKnownVersion } from "./errors.ts";
import { isRecord } from "./json/parse.ts";
import { writeRecord } from "./record-files.ts";
import { type Origin, parseWith } from "./schema.ts";
import { decodeExactly, lineEndOf, readBytes, splitBom, toLf } from "./text.ts";
import { type ParsedYaml, parseYaml } from "./yaml.ts";

/** The version of the format of plans, tasks, decisions, interviews, stories, backlog items and proposals. */
export const RECORD_VERSION = 1;

/** The key among `keys` that is `key` in some letter case and with any separators, or else `key` itself. */
export function spelling(key: string, keys: readonly string[]): string {
  const folded = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, "");
  return keys.find((candidate) => folded(candidate) === folded(key)) ?? key;
}

/** YAML in which `007` and `1.10` stay as they were typed. One that a later release wrote is refused. */
export function parseRecordYaml(text: string, file: string): ParsedYaml {
  const parsed = parseYaml(text, file);
  visit(parsed.document, {
    Scalar(_, node) {
      if (typeof node.value === "number" && `${node.value}` !== node.source) node.value = node.source;
    },
  });

  const value = parsed.document.toJS();
  if (isRecord(value)) assertKnownVersion(file, value[spelling("version", Object.keys(value))], RECORD_VERSION);
  return { ...parsed, value };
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
