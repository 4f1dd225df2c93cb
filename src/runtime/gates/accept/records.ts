import path from "node:path";
import * as z from "zod/mini";
import { shortHash } from "../../../project/hash.ts";
import { PATHS } from "../../../project/paths.ts";
import { listRecords, parseJsonRecord, slug, writeJsonRecord } from "../../../project/record-files.ts";
import { redactData } from "../../../project/redact.ts";
import { REDACTED } from "../../../project/secrets/index.ts";
import { readText } from "../../../project/text.ts";
import type { ReportedFinding } from "../report.ts";
import { secretsIn } from "../secrets.ts";
import { withoutRemedy } from "../tests/remedy.ts";

const ACCEPTANCE_VERSION = 1;
const LONGEST_STEM = 40;

export const recordedFinding = z.object({
  // Any text, so that a record outlives the gate that it is about.
  gate: z.string(),
  rule: z.string(),
  file: z.string(),
  line: z.int(),
  message: z.string(),
  fingerprint: z.string(),
});

const recordSchema = z.object({
  time: z.string(),
  by: z.string(),
  reason: z.string().check(z.trim(), z.minLength(1)),
  findings: z.array(recordedFinding),
});

/** One accepted finding. Its line and message are as they were at the time. */
export interface Acceptance extends z.output<typeof recordedFinding> {
  reason: string;
  /** "person", or the title of the client whose agent accepted it by itself. */
  by: string;
  time: string;
  /** The file that holds it. */
  record: string;
}

/** Every accepted finding in the working tree's records. */
export function readAcceptances(root: string): Acceptance[] {
  return listRecords(root, PATHS.accepted, /\.json$/).flatMap((record) => {
    const text = readText(path.join(root, record)) ?? "";
    const { findings, ...shared } = parseJsonRecord(recordSchema, text, record, ACCEPTANCE_VERSION);
    return findings.map((finding) => ({ ...finding, ...shared, record }));
  });
}

/**
 * Records a reason for these findings, whoever found them. Each call writes a new file with a name of its own, so the
 * records of two branches never conflict.
 */
export function recordAcceptances(
  root: string,
  findings: readonly ReportedFinding[],
  { reason, by }: Pick<Acceptance, "reason" | "by">,
): Acceptance[] {
  const shared = redactData({ time: new Date().toISOString(), by, reason: withoutSecrets(reason, root, findings) });
  const kept = findings.map(({ gate, rule, file, line, message, fingerprint }) => {
    return { gate, rule, file, line, message: withoutRemedy(message), fingerprint };
  });

  const stem = slug(path.posix.basename(findings[0]?.file ?? "")).slice(0, LONGEST_STEM);
  const record = `${PATHS.accepted}/${stem}-${shortHash(JSON.stringify([shared, kept])).slice(0, 8)}.json`;

  writeJsonRecord(root, record, { version: ACCEPTANCE_VERSION, ...shared, findings: kept });
  return kept.map((finding) => ({ ...finding, ...shared, record }));
}

/** A reason may quote the password that it is about, and in a sentence nothing shows that to be one. */
function withoutSecrets(reason: string, root: string, findings: readonly ReportedFinding[]): string {
  const files = new Set(findings.filter(({ gate }) => gate === "secrets").map(({ file }) => file));

  return [...files]
    .flatMap((file) => secretsIn({ path: file, text: readText(path.join(root, file)) ?? "" }, () => false))
    .reduce((text, { secret }) => (secret ? text.replaceAll(secret, REDACTED) : text), reason);
}
