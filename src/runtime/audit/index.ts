import { redactText } from "../../project/redact.ts";
import { shorten } from "../../project/text.ts";
import { suppressionAt } from "../gates/engine/suppression.ts";
import type { Hit } from "./hit.ts";
import { AUDIT_SEVERITIES, type AuditRule, type AuditScope, type AuditSeverity, SCOPES } from "./rule.ts";
import { hookRules } from "./rules/hooks.ts";
import { instructionRules } from "./rules/instructions.ts";
import { mcpRules } from "./rules/mcp.ts";
import { permissionRules } from "./rules/permissions.ts";
import { credentialRules } from "./rules/secrets.ts";
import { type OutsideFiles, outsideSurface, readSurface, type Surface } from "./surface.ts";
import { withVisibleControls } from "./wording.ts";

const EVIDENCE_LENGTH = 120;

const unreadable: AuditRule = {
  id: "unreadable",
  severity: "medium",
  title: "A file could not be read, so it was not audited",
  fix: "Correct it. Its client may be ignoring it too.",
  find: (surface) => surface.unreadable,
};

export const AUDIT_RULES: Record<AuditScope, AuditRule[]> = {
  hooks: [...hookRules, unreadable],
  mcp: [...mcpRules, unreadable],
  secrets: credentialRules,
  agents: [...permissionRules, ...instructionRules, unreadable],
};

export interface AuditFinding extends Hit {
  rule: string;
  scope: AuditScope;
  severity: AuditSeverity;
  message: string;
  fix: string;
}

export interface AuditReport {
  /** False when a finding is high. */
  ok: boolean;
  scopes: AuditScope[];
  /** How many client files were read. */
  checked: number;
  counts: Record<AuditSeverity, number>;
  /** How many findings a `harness-ignore` comment accepts. */
  suppressed: number;
  /** The most severe first. No secret's value is in them. */
  findings: AuditFinding[];
}

/** Reads files only. Nothing is run. */
export function auditRepository(root: string, scopes: readonly AuditScope[] = SCOPES): AuditReport {
  return auditSurface(readSurface(root), scopes);
}

export function auditOutsideFiles(outside: OutsideFiles): AuditFinding[] {
  return auditSurface(outsideSurface(outside), SCOPES).findings;
}

function auditSurface(surface: Surface, scopes: readonly AuditScope[]): AuditReport {
  const chosen = SCOPES.filter((scope) => scopes.includes(scope));
  const unique = new Map<string, AuditFinding>();
  let suppressed = 0;

  for (const scope of chosen) {
    for (const { id: rule, severity, title: message, fix, find } of AUDIT_RULES[scope]) {
      for (const { file, line, evidence } of find(surface)) {
        const names = scope === "secrets" ? [rule, scope] : [rule];
        if (suppressionAt(surface.linesOf(file), line, names) === "suppressed") {
          suppressed++;
          continue;
        }

        const finding = { rule, scope, severity, message, file, line, evidence: presentable(evidence), fix };
        unique.set(`${rule} ${file}:${line} ${finding.evidence}`, finding);
      }
    }
  }

  const rank = (finding: AuditFinding): number => AUDIT_SEVERITIES.indexOf(finding.severity);
  const findings = [...unique.values()].sort((a, b) => rank(a) - rank(b));
  const count = (severity: AuditSeverity): number => findings.filter((finding) => finding.severity === severity).length;
  const counts = { high: count("high"), medium: count("medium") };
  return { ok: counts.high === 0, scopes: chosen, checked: surface.files.length, counts, suppressed, findings };
}

/** Redacts before it shortens, since half a token is no longer known as one. */
function presentable(evidence: string): string {
  const line = redactText(evidence).replace(/[ \t\n]+/g, " ");
  return shorten(withVisibleControls(line.trim()), EVIDENCE_LENGTH);
}
