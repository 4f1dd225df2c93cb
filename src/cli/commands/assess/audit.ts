import { HarnessError } from "../../../project/errors.ts";
import { counted } from "../../../project/text.ts";
import type { AuditReport } from "../../../runtime/audit/index.ts";
import { SCOPES, type Scope } from "../../../runtime/audit/rule.ts";
import { toSarif } from "../../../runtime/reports/sarif.ts";
import { paint, print } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { markdownTable } from "./markdown.ts";
import { refuseBoth, targetFolder, writeReport } from "./target.ts";

interface AuditFlags {
  scope: string;
  format?: string;
  json?: boolean;
  md?: string;
}

const FORMATS: Record<string, (report: AuditReport) => string> = {
  text: auditText,
  json: (report) => JSON.stringify(report, null, 2),
  sarif: (report) => JSON.stringify(auditSarif(report), null, 2),
  markdown: auditMarkdown,
};

export const auditCommand: Registrar = (program, context) => {
  program
    .command("audit")
    .helpGroup(GROUPS.assess)
    .description("Look for security faults in agents' hooks, MCP servers, permissions and instructions.")
    .argument("[dir]", "a repository, with or without a harness")
    .option("--scope <scopes>", `${SCOPES.join(", ")} or all, joined by commas`, "all")
    .option("--format <format>", Object.keys(FORMATS).join(", "))
    .option("--json", "the same as --format json")
    .option("--md <file>", "also write a Markdown report; - prints it")
    .action(async (dir: string | undefined, flags: AuditFlags) => {
      const [scopes, render] = [parseScopes(flags.scope), rendererFor(flags)];
      const { auditRepository } = await import("../../../runtime/audit/index.ts");
      const report = auditRepository(targetFolder(dir, context), scopes);

      if (flags.md !== undefined) writeReport(flags.md, `${auditMarkdown(report)}\n`);
      if (flags.md !== "-") print(render(report));
      process.exitCode = report.ok ? 0 : 1;
    });
};

function parseScopes(list: string): Scope[] {
  return list.split(",").flatMap((typed) => {
    const scopes = SCOPES.filter((scope) => [scope, "all"].includes(typed.trim().toLowerCase()));
    if (scopes.length > 0) return scopes;
    throw new HarnessError(`"${typed}" is not a scope`, { remedy: `Use ${SCOPES.join(", ")} or all.` });
  });
}

function rendererFor({ json, md, format = json ? "json" : "text" }: AuditFlags): (report: AuditReport) => string {
  const name = format.toLowerCase().replace(/^md$/, "markdown");
  if (json && name !== "json") refuseBoth("--json", `--format ${name}`);
  if (md === "-" && name !== "text") refuseBoth("--md -", `--format ${name}`);

  const render = Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
  if (render) return render;
  throw new HarnessError(`"${format}" is not a format`, { remedy: `Use one of ${Object.keys(FORMATS).join(", ")}.` });
}

function summary({ counts, suppressed, checked, scopes }: AuditReport): string {
  return `${counts.high} high, ${counts.medium} medium, ${suppressed} suppressed. Read ${counted(checked, "client file")} for ${scopes.join(", ")}.`;
}

function auditText(report: AuditReport): string {
  const blocks = report.findings.map(({ severity, file, line, title, rule, evidence, fix }) =>
    [
      `${paint(severity === "high" ? "red" : "yellow", severity)}  ${file.replace(/\p{Cc}/gu, " ")}:${line}`,
      `${title} ${paint("dim", `[${rule}]`)}`,
      paint("dim", evidence),
      fix,
    ].join("\n  "),
  );
  return [...blocks, summary(report)].join("\n\n");
}

function auditMarkdown(report: AuditReport): string {
  const rows = report.findings.map(({ severity, file, line, title, rule, evidence, fix }) => [
    severity,
    `${file}:${line}`,
    `${title} (${rule})`,
    evidence,
    fix,
  ]);
  const table = rows.length > 0 ? [markdownTable(["Severity", "Location", "Finding", "Evidence", "Fix"], rows)] : [];
  return ["# Agent security audit", summary(report), ...table].join("\n\n");
}

function auditSarif({ findings }: AuditReport): object {
  return toSarif({
    command: "audit",
    descriptions: Object.fromEntries(findings.map(({ rule, title }) => [rule, title])),
    results: findings.map(({ rule, severity, title, evidence, fix, file, line }) => ({
      ruleId: rule,
      level: severity === "high" ? "error" : "warning",
      message: `${title}: ${evidence}\n${fix}`,
      file,
      line,
    })),
  });
}
