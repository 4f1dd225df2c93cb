import path from "node:path";
import { GATE_IDS, type GateId } from "../../../project/config/gates.ts";
import { assertKnownVersion, HarnessError } from "../../../project/errors.ts";
import { isRecord, parseJson } from "../../../project/json/parse.ts";
import { PATHS } from "../../../project/paths.ts";
import { lineAt, readText } from "../../../project/text.ts";

const BASELINE_VERSION = 1;
const KEY = /^(.+) ([a-z-]+)\/(\S+) ([a-f\d]{16})$/s;
const MOST_COPIES = 1_000_000;

/** One accepted finding. Two alike in a file are two entries. */
export interface BaselineEntry {
  file: string;
  gate: GateId;
  rule: string;
  fingerprint: string;
}

export function keyOf({ file, gate, rule, fingerprint }: BaselineEntry): string {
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
    const [, file = "", name, rule = "", fingerprint = ""] = KEY.exec(key) ?? [];
    const gate = GATE_IDS.find((id) => id === name);

    if (!gate || typeof count !== "number" || !Number.isInteger(count) || count < 0 || count > MOST_COPIES) {
      const line = lineAt(text, text.indexOf(JSON.stringify(key)));
      throw damaged('an entry is not of the form "<file> <gate>/<rule> <fingerprint>": <count>', line);
    }
    return Array.from({ length: count }, () => ({ file, gate, rule, fingerprint }));
  });
}

/** Sorted, with one line to a finding, so that two branches' changes merge. No formatter's line width changes it. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const findings: Record<string, number> = {};
  for (const key of entries.map(keyOf).sort()) findings[key] = (findings[key] ?? 0) + 1;

  return `${JSON.stringify({ version: BASELINE_VERSION, findings }, null, 2)}\n`;
}

function damaged(cause: string, line?: number): HarnessError {
  return new HarnessError(cause, {
    file: PATHS.baseline,
    line,
    remedy: `Restore it with \`git checkout HEAD -- ${PATHS.baseline}\`, or delete it and run \`baseline --grow\`.`,
  });
}
