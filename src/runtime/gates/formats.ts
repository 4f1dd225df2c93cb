import { folderInRepository } from "../../project/git.ts";
import { type SarifResult, toSarif } from "../reports/sarif.ts";
import { builtInGate } from "./registry.ts";
import { blocks, type CheckReport, isNew, type ReportedFinding } from "./report.ts";

/**
 * Only new findings are results. GitHub ignores SARIF's suppressions, and would open an alert for each finding in the
 * baseline: https://github.com/github/codeql-action/issues/1230
 */
export function checkSarif({ gates }: CheckReport, root: string): object {
  const descriptions: Record<string, string> = {};
  const results: SarifResult[] = [];

  for (const gate of gates) {
    for (const finding of gate.findings.filter(isNew)) {
      const { rule, file, line, message, fingerprint } = finding;
      const ruleId = `${gate.id}/${rule}`;

      descriptions[ruleId] = builtInGate(gate.id)?.summary ?? "A check of the team's own";
      results.push({ ruleId, level: blocks(finding, gate) ? "error" : "warning", message, file, line, fingerprint });
    }
  }

  const notifications = gates
    .filter(({ reason }) => reason !== "")
    .map(({ id, status, reason }) => ({
      level: status === "error" ? ("error" as const) : ("note" as const),
      message: `${id} (${status}): ${reason}`,
    }));
  return toSarif({ command: "check", root, results, descriptions, notifications });
}

/** Workflow commands, which GitHub Actions shows beside the lines of a pull request. */
export function githubAnnotations({ gates }: CheckReport, root: string): string[] {
  const prefix = folderInRepository(root);

  return gates.flatMap((gate) => {
    const annotations = gate.findings
      .filter(isNew)
      .map((finding) =>
        annotation(blocks(finding, gate) ? "error" : "warning", placeOf(finding, prefix), finding.message),
      );

    if (gate.status === "error")
      annotations.push(annotation("error", { title: `${gate.id} could not run` }, gate.reason));
    // CI is often the only place where a slow gate or scanner runs, and nobody reads the log of a green job.
    else if (gate.incomplete && gate.unscanned.length === 0)
      annotations.push(annotation("warning", { title: `${gate.id} left work undone` }, gate.reason));
    else if (gate.reason && (gate.status === "warn" || gate.unscanned.length > 0))
      annotations.push(annotation(gate.status === "warn" ? "warning" : "notice", { title: gate.id }, gate.reason));
    return annotations;
  });
}

/** A notice for each finding that a recorded reason lets through. */
export function acceptedAnnotations({ gates }: CheckReport, root: string): string[] {
  const prefix = folderInRepository(root);
  const accepted = gates.flatMap(({ findings }) => findings.filter((finding) => finding.accepted !== undefined));

  return accepted.map((finding) => annotation("notice", placeOf(finding, prefix), `Accepted: ${finding.accepted}`));
}

function placeOf({ gate, rule, file, line }: ReportedFinding, prefix: string): Record<string, string | number> {
  return { file: prefix + file, line, title: `${gate}/${rule}` };
}

function annotation(level: string, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
