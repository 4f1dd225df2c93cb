import { deflateRawSync, inflateRawSync } from "node:zlib";
import { groupBy } from "../../project/collections.ts";
import { assertKnownVersion } from "../../project/errors.ts";
import { contentHash } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import type { Reconciled } from "./outcome.ts";

const BASES_VERSION = 1;
const MOST_BYTES = 2 ** 28;

/** By path, then by content hash. */
export type MergeBases = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A text that we rendered, and the paths that have it. */
export interface Base {
  paths: string[];
  text: string;
}

/**
 * The file is JSON Lines: a version, then the bases. They are deflated, since they repeat every skill and would be
 * the largest part of an install after the runtime. A line that cannot be read, such as a git conflict marker, is
 * passed over: a missing base can only turn a merge into a conflict.
 */
export function parseBases(file: string): Base[] {
  return file.split("\n").flatMap((line) => {
    const { version, bases } = parseLine(line);
    assertKnownVersion(PATHS.bases, version, BASES_VERSION);
    return bases.filter(({ paths, text }) => Array.isArray(paths) && typeof text === "string");
  });
}

export function printBases(bases: readonly Base[]): string {
  const deflated = deflateRawSync(JSON.stringify(bases)).toString("base64url");
  return `${JSON.stringify({ version: BASES_VERSION })}\n${JSON.stringify({ deflated })}\n`;
}

export function basesToStore(outcomes: readonly Reconciled[]): Base[] {
  const based = outcomes.filter(({ base }) => base !== undefined).sort((a, b) => (a.path < b.path ? -1 : 1));
  const byText = groupBy(based, ({ base = "" }) => base);
  return [...byText].map(([text, group]) => ({ paths: group.map(({ path }) => path), text }));
}

export function indexBases(bases: readonly Base[]): MergeBases {
  const index = new Map<string, Map<string, string>>();

  for (const { paths, text } of bases) {
    const hash = contentHash(text);
    for (const path of paths) index.set(path, (index.get(path) ?? new Map()).set(hash, text));
  }
  return index;
}

function parseLine(line: string): { version?: unknown; bases: Base[] } {
  try {
    const { version, deflated } = JSON.parse(line);
    if (deflated === undefined) return { version, bases: [] };

    const json = inflateRawSync(Buffer.from(deflated, "base64url"), { maxOutputLength: MOST_BYTES });
    return { bases: [...JSON.parse(json.toString())].map(Object) };
  } catch {
    return { bases: [] };
  }
}
