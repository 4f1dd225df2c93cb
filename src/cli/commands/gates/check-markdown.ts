import { code, plainWithCode } from "../../../project/markdown.ts";
import { type CheckReport, type GateReport, isNew, type ReportedFinding } from "../../../runtime/gates/report.ts";
import { tally } from "./check-text.ts";

const MOST_LISTED = 15;

/** For a job's summary: the new findings, and what was not checked, which nobody looks for in the log of a green job. */
export function checkMarkdown({ gates }: CheckReport, title: string): string {
  const findings = gates.flatMap((gate) => gate.findings.filter(isNew));
  const items = [
    ...gates.filter(hasGap).map(({ id, status, reason }) => `**${id}** ${gapOf(status)}: ${plainWithCode(reason)}`),
    ...summedUp(findings.map(findingItem)),
  ];

  return `${[`### ${title}`, tally(gates), bullets(items)].filter(Boolean).join("\n\n")}\n\n`;
}

/** Images and the like, which nobody expects to be scanned, leave a gate's status at "pass" and are no gap. */
function hasGap({ status, incomplete, unscanned }: GateReport): boolean {
  return status === "error" || (incomplete && (unscanned.length === 0 || status !== "pass"));
}

function gapOf(status: GateReport["status"]): string {
  if (status === "error") return "could not run";
  return status === "skip" ? "was skipped" : "left work undone";
}

export function findingItem({ file, line, message }: Pick<ReportedFinding, "file" | "line" | "message">): string {
  return `${code(`${file}:${line}`)}: ${plainWithCode(message)}`;
}

/** The start of a long list, and a count of the rest. */
export function summedUp(items: readonly string[], most = MOST_LISTED): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : [...items];
}

export function bullets(items: readonly string[], indent = ""): string {
  return items.map((item) => `${indent}- ${item}`).join("\n");
}
