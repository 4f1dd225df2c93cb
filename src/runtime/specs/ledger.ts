import path from "node:path";
import * as z from "zod/mini";
import { assertKnownVersion } from "../../project/errors.ts";
import { isRecord, parseJson } from "../../project/json/parse.ts";
import { contentHash } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { type Defect, writeJsonRecord } from "../../project/record-files.ts";
import { parseWith } from "../../project/schema.ts";
import { readText } from "../../project/text.ts";

export const LEDGER = `${PATHS.specs}/frozen.json`;
const LEDGER_VERSION = 1;

const ledgerSchema = z.lazy(() =>
  z.object({ version: z.literal(LEDGER_VERSION), specs: z.record(z.string(), z.string()) }),
);

/** The hash of each frozen spec, by its path. */
export type Ledger = Readonly<Record<string, string>>;

export function parseLedger(text: string | undefined): Ledger {
  if (text === undefined) return {};

  const value = parseJson(text, LEDGER);
  if (isRecord(value)) assertKnownVersion(LEDGER, value.version, LEDGER_VERSION);
  return parseWith(ledgerSchema, value, { file: LEDGER }).specs;
}

export function readLedger(root: string): Ledger {
  return parseLedger(readText(path.join(root, LEDGER)));
}

/** Entries are sorted, so that branches which freeze different topics seldom touch the same line. */
export function addToLedger(root: string, file: string, text: string): void {
  const entries = Object.entries({ ...readLedger(root), [file]: contentHash(text) });
  entries.sort(([one], [other]) => (one < other ? -1 : 1));
  writeJsonRecord(root, LEDGER, { version: LEDGER_VERSION, specs: Object.fromEntries(entries) });
}

/** How a spec departs from what was frozen. `text` is undefined for a file that is gone. */
export function tampering(ledger: Ledger, file: string, text: string | undefined): Defect[] {
  const frozen = ledger[file];
  if (frozen === undefined || (text !== undefined && contentHash(text) === frozen)) return [];

  const fate = text === undefined ? "deleted" : "changed";
  const message = `this spec is frozen and was ${fate}; restore it, and start the next version with \`spec new\``;
  return [{ rule: `frozen-${fate}`, file, line: 1, message }];
}
