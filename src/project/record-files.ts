import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type * as z from "zod/mini";
import { assertKnownVersion, describeError, isHarnessError } from "./errors.ts";
import { writeWhole } from "./files.ts";
import { parseJson, recordOf } from "./json/parse.ts";
import { toPosix } from "./paths.ts";
import { redactData } from "./redact.ts";
import { parseWith } from "./schema.ts";

/** Something wrong in a spec, a plan or a task. */
export interface Defect {
  rule: string;
  file: string;
  line: number;
  message: string;
}

export function describeDefect({ file, line, message }: Defect): string {
  return `${file}:${line}: ${message}`;
}

export function listDefects(defects: readonly Defect[]): string {
  return defects.map(describeDefect).join("\n");
}

/** A file that cannot be read is one more defect to list, not a reason to stop listing. */
export function unreadable(file: string, error: unknown): Defect {
  if (!isHarnessError(error)) return { rule: "unreadable", file, line: 1, message: describeError(error) };
  return { rule: "unreadable", file, line: error.details.line ?? 1, message: error.message };
}

/** A README, or a name that starts with an underscore or a dot, is a note about the folder and not a record. */
export function isRecordName(file: string): boolean {
  return !/^(readme\.|[_.])/i.test(path.posix.basename(file));
}

/** The records below `folder` whose names match, relative to the root. */
export function listRecords(root: string, folder: string, pattern: RegExp): string[] {
  if (!existsSync(path.join(root, folder))) return [];

  return readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" })
    .map((file) => `${folder}/${toPosix(file)}`)
    .filter((file) => pattern.test(file) && isRecordName(file))
    .sort();
}

export function writeRecord(root: string, file: string, text: string): void {
  writeWhole(path.join(root, file), text);
}

export function writeJsonRecord(root: string, file: string, value: object): void {
  writeRecord(root, file, `${JSON.stringify(redactData(value), null, 2)}\n`);
}

/** A record in JSON, or an error that names the file. `version` is the newest format that we know. */
export function parseJsonRecord<S extends z.ZodMiniType>(schema: S, text: string, file: string, version: number) {
  const value = parseJson(text, file);
  assertKnownVersion(file, recordOf(value).version, version);
  return parseWith(schema, value, { file });
}

/** Words joined by hyphens, in any script, safe as a file name. */
export function slug(text: string): string {
  const words =
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.join("-");
}

export function sameName(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.toLowerCase() === other?.toLowerCase();
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
