import path from "node:path";
import type { GateId } from "../../../project/config/gates.ts";
import { assertKnownVersion, HarnessError } from "../../../project/errors.ts";
import { isRecord, parseJson } from "../../../project/json/parse.ts";
import { PATHS } from "../../../project/paths.ts";
import { lineAt, readText } from "../../../project/text.ts";
import { GUESSABLE_RULES } from "../secrets.ts";

const BASELINE_VERSION = 2;
const KEY = /^(.+) ([a-z\d-]+)\/(\S+) ([a-f\d]{16}|committed)$/s;
const MOST_COPIES = 1_000_000;

/**
 * In place of a fingerprint: whatever a commit holds of that rule in that file. Version 1 knew a forbidden file by its
 * name alone, and a password by a hash that could confirm a guess, so its entries for those are read as this.
 */
export const COMMITTED = "committed";

/** One accepted finding. Two alike in a file are two entries. */
export interface BaselineEntry {
  file: string;
  gate: GateId;
  rule: string;
  fingerprint: string;
}

export function entryKey({ file, gate, rule, fingerprint }: BaselineEntry): string {
  return `${file} ${gate}/${rule} ${fingerprint}`;
}

export function readBaseline(root: string): BaselineEntry[] {
  return parseBaseline(readText(path.join(root, PATHS.baseline)));
}

export function parseBaseline(text: string | undefined): BaselineEntry[] {
  if (text === undefined) return [];

  const value = parseJson(text, PATHS.baseline);
  if (isRecord(value)) assertKnownVersion(PATHS.baseline, value.version, BASELINE_VERSION);
  if (!isRecord(value) || !isRecord(value.findings)) throw damaged('it has no "findings" object');

  return Object.entries(value.findings).flatMap(([key, count]) => {
    const [, file = "", gate, rule = "", fingerprint = ""] = KEY.exec(key) ?? [];

    if (!gate || typeof count !== "number" || !Number.isInteger(count) || count < 0 || count > MOST_COPIES) {
      const line = lineAt(text, text.indexOf(JSON.stringify(key)));
      throw damaged('an entry is not of the form "<file> <gate>/<rule> <fingerprint>": <count>', line);
    }

    const isOutdated = value.version === 1 && gate === "secrets" && GUESSABLE_RULES.includes(rule);
    return Array.from({ length: count }, () => ({
      file,
      gate,
      rule,
      fingerprint: isOutdated ? COMMITTED : fingerprint,
    }));
  });
}

/** Whether an earlier release wrote it, which also accepted secrets that no commit held. */
export function isFirstVersion(text: string | undefined): boolean {
  const value = text && parseJson(text, PATHS.baseline);
  return isRecord(value) && value.version === 1;
}

/** Sorted, with one line to a finding, so that two branches' changes merge. No formatter's line width changes it. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const findings: Record<string, number> = {};
  for (const key of entries.map(entryKey).sort()) findings[key] = (findings[key] ?? 0) + 1;

  return `${JSON.stringify({ version: BASELINE_VERSION, findings }, null, 2)}\n`;
}

function damaged(cause: string, line?: number): HarnessError {
  return new HarnessError(cause, {
    file: PATHS.baseline,
    line,
    remedy: `Restore it with \`git checkout HEAD -- ${PATHS.baseline}\`, or delete it and run \`baseline --grow\`.`,
  });
}
