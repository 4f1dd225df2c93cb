import path from "node:path";
import * as z from "zod/mini";
import { HarnessError } from "../../project/errors.ts";
import { tryGit } from "../../project/git.ts";
import { contentHash } from "../../project/manifest.ts";
import { CLI, PATHS } from "../../project/paths.ts";
import { type Defect, parseJsonRecord, writeRecord } from "../../project/record-files.ts";
import { conflictMarkerLine, readText } from "../../project/text.ts";
import { isStamp, LEDGER, listStamps, STAMP, stampedSpec } from "./frozen-files.ts";

const VERSION = 1;

const stampSchema = z.object({ version: z.literal(VERSION), hash: z.string() });
const ledgerSchema = z.object({ version: z.literal(VERSION), specs: z.record(z.string(), z.string()) });

/** The hash of each frozen spec, by its path. */
export type Ledger = Readonly<Record<string, string>>;

/** `read` gives undefined for a file that is not there. */
export function ledgerFrom(stamps: readonly string[], read: (file: string) => string | undefined): Ledger {
  function parsed<S extends z.ZodMiniType>(schema: S, file: string): z.output<S> | undefined {
    const text = read(file);
    if (text === undefined) return undefined;

    const line = conflictMarkerLine(text);
    if (line) throw new HarnessError(`it has git conflict markers; run \`${CLI} mend\``, { file, line });

    return parseJsonRecord(schema, text, file, VERSION);
  }

  const entries = stamps.map((stamp) => [stampedSpec(stamp), parsed(stampSchema, stamp)?.hash]);
  return { ...Object.fromEntries(entries.filter(([, hash]) => hash)), ...parsed(ledgerSchema, LEDGER)?.specs };
}

export function readLedger(root: string): Ledger {
  return ledgerFrom(listStamps(root), (file) => readText(path.join(root, file)));
}

/** One git process reads the ledger and every stamp, line by line. */
export function ledgerAt(root: string, commit: string): Ledger {
  const plain = ["-z", "--no-color", "--no-line-number", "--no-column", "--no-full-name"];
  const found = tryGit(root, ["grep", ...plain, "-e", "", commit, "--", LEDGER, `${PATHS.specs}/*${STAMP}`]) ?? "";
  const texts = new Map<string, string>();

  for (const line of found.split("\n").filter(Boolean)) {
    const [file = "", text] = line.slice(`${commit}:`.length).split("\0");
    texts.set(file, `${texts.get(file) ?? ""}${text}\n`);
  }
  return ledgerFrom([...texts.keys()].filter(isStamp), (file) => texts.get(file));
}

export function stampSpec(root: string, file: string, text: string): void {
  writeRecord(root, `${file}${STAMP}`, `${JSON.stringify({ version: VERSION, hash: contentHash(text) })}\n`);
}

/** How a spec departs from what was frozen. `text` is undefined for a file that is gone. */
export function tampering(ledger: Ledger, file: string, text: string | undefined): Defect[] {
  const frozen = ledger[file];
  if (frozen === undefined || (text !== undefined && contentHash(text) === frozen)) return [];

  const fate = text === undefined ? "deleted" : "changed";
  const message = `this spec is frozen and was ${fate}; restore it, and start the next version with \`spec new\``;
  return [{ rule: `frozen-${fate}`, file, line: 1, message }];
}
