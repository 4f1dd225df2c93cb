import path from "node:path";
import * as z from "zod/mini";
import { shortHash } from "../../../project/hash.ts";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { readText } from "../../../project/text.ts";
import type { ReportedFinding } from "../report.ts";
import { readAcceptances, recordedFinding } from "./records.ts";

const FILE = `${PATHS.local}/weakened.json`;

/** `content` is a hash of the file's text when this was found. */
const pendingFinding = z.extend(recordedFinding, { content: z.string() });

const store = localStore(1, z.object({ time: z.string(), findings: z.array(pendingFinding) }));

/**
 * Notes the findings that work was last held for. They may come from an earlier state that only the caller knew, such
 * as a session's first checkpoint, and `accept` could not find them again.
 */
export function notePending(root: string, findings: readonly ReportedFinding[]): void {
  const noted = findings.map((finding) => ({ ...finding, content: contentOf(root, finding.file) }));
  store.write(root, FILE, { time: new Date().toISOString(), findings: noted });
}

/** Those of them in `file` that have not been accepted since, if the file is still as it was. */
export function pendingIn(root: string, file: string): ReportedFinding[] {
  const { time = "", findings = [] } = store.read(root, FILE) ?? {};
  const content = contentOf(root, file);
  const acceptedSince = readAcceptances(root).filter((entry) => entry.file === file && entry.time >= time);

  return findings
    .filter((finding) => finding.file === file && finding.content === content)
    .filter(({ fingerprint }) => !acceptedSince.some((entry) => entry.fingerprint === fingerprint))
    .map(({ content: _, ...finding }) => ({ ...finding, baselined: false, advisory: true, unwaivable: false }));
}

function contentOf(root: string, file: string): string {
  return shortHash(readText(path.join(root, file)) ?? "");
}
