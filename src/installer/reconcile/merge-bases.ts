import { assertKnownVersion } from "../../project/errors.ts";
import { contentHash } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import type { Reconciled } from "./outcome.ts";

const BASES_VERSION = 1;

/** By path, then by content hash. */
export type MergeBases = ReadonlyMap<string, ReadonlyMap<string, string>>;

/**
 * The file is JSON Lines: a version, then each text once with the paths that have it. A line that cannot be read,
 * such as a git conflict marker, is passed over: a missing base can only turn a merge into a conflict.
 */
export function parseMergeBases(file: string): MergeBases {
  const bases = new Map<string, Map<string, string>>();

  for (const { version, paths, text } of file.split("\n").map(parseLine)) {
    assertKnownVersion(PATHS.bases, version, BASES_VERSION);
    if (!Array.isArray(paths) || typeof text !== "string") continue;

    const hash = contentHash(text);
    for (const path of paths) bases.set(path, (bases.get(path) ?? new Map()).set(hash, text));
  }
  return bases;
}

export function printMergeBases(outcomes: readonly Reconciled[]): string {
  const pathsByText = new Map<string, string[]>();

  for (const { path, base } of outcomes.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    if (base !== undefined) pathsByText.set(base, [...(pathsByText.get(base) ?? []), path]);
  }

  const records = [{ version: BASES_VERSION }, ...[...pathsByText].map(([text, paths]) => ({ paths, text }))];
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

function parseLine(line: string): Record<string, unknown> {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}
