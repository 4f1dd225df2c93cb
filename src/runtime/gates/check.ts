import type { GateId, GateMode } from "../../project/config/gates.ts";
import type { Project } from "../../project/config/index.ts";
import { markAccepted } from "./accept/match.ts";
import { coverable } from "./baseline/committed.ts";
import { type BaselineEntry, readBaseline } from "./baseline/file.ts";
import { claimCommitted, claimInPlace, claimRenamed } from "./baseline/match.ts";
import { type GateOutcome, inspect } from "./engine/inspect.ts";
import type { GateScope } from "./gate.ts";
import { enabledGateIds, gatesWithIds } from "./registry.ts";
import {
  type CheckReport,
  type GateReport,
  type GateStatus,
  isNew,
  type OnProgress,
  type ReportedFinding,
} from "./report.ts";
import { openSnapshot, type Snapshot } from "./snapshot/index.ts";

export interface CheckOptions {
  /** Run these, even if they are off or slow. By default, the gates that the config turns on. */
  gates?: readonly GateId[];
  scope: GateScope;
  /** Also do slow and networked work. */
  all?: boolean;
  /** By default, the one in the working tree. */
  baseline?: { entries: readonly BaselineEntry[]; revision: string };
  onProgress?: OnProgress;
}

export async function runGates(project: Project, options: CheckOptions): Promise<CheckReport> {
  const named = options.gates?.length ? options.gates : undefined;
  const gates = gatesWithIds(project.config, named ?? enabledGateIds(project.config));
  const thorough = options.all === true || named !== undefined;

  const baseline = options.baseline?.entries ?? readBaseline(project.root);
  const snapshot = openSnapshot(project.root, options.scope);
  const outcomes = await inspect(project, gates, snapshot, { thorough, onProgress: options.onProgress });

  const aboutFiles = outcomes.filter(({ gate }) => !gate.readsChange);
  const findings = coverable(project.root, snapshot, aboutFiles, baseline, options.baseline?.revision);
  const isGone = ({ file }: BaselineEntry): boolean => !snapshot.allPaths().has(file);
  const unclaimed = claimCommitted(findings, claimInPlace(findings, baseline), isGone);
  claimRenamed(findings, await renamedInScope(project, snapshot, findings, unclaimed, baseline));
  markAccepted(project.root, snapshot, outcomes);

  const reports = outcomes.map((outcome) => toReport(outcome, project.config.gates[outcome.gate.id]));
  return { ok: reports.every(({ status }) => status !== "fail" && status !== "error"), gates: reports };
}

/**
 * Entries whose file is gone and that a finding in scope may take over. After an earlier commit's rename, the finding
 * that an entry stands for may be outside the scope, and the one in scope a copy of it. Only the rest of the tree can tell.
 */
async function renamedInScope(
  project: Project,
  snapshot: Snapshot,
  findings: readonly ReportedFinding[],
  unclaimed: readonly BaselineEntry[],
  baseline: readonly BaselineEntry[],
): Promise<BaselineEntry[]> {
  const wanted = new Set(findings.filter((finding) => !finding.baselined).map((finding) => finding.fingerprint));
  const orphans = unclaimed.filter((entry) => wanted.has(entry.fingerprint) && !snapshot.allPaths().has(entry.file));

  const deleted = new Set(snapshot.deleted);
  const earlier = orphans.filter((entry) => !deleted.has(entry.file));
  if (snapshot.scope.kind === "tree" || earlier.length === 0) return orphans;

  const gates = gatesWithIds(
    project.config,
    earlier.map((entry) => entry.gate),
  );
  const outcomes = await inspect(project, gates, openSnapshot(project.root, { kind: "tree" }), { thorough: false });
  const inScope = new Set([...snapshot.paths, ...deleted]);
  const elsewhere = outcomes.flatMap((outcome) => outcome.findings).filter((finding) => !inScope.has(finding.file));

  claimInPlace(elsewhere, baseline);
  return [...orphans.filter((entry) => deleted.has(entry.file)), ...claimRenamed(elsewhere, earlier)];
}

function toReport(outcome: GateOutcome, mode: GateMode | undefined): GateReport {
  const { gate, checked, findings, suppressed, unread, notes, error, skipped } = outcome;
  const status = statusOf(outcome, mode);
  const causes = [error, status === "skip" ? skipped : outcome.remark, ...notes].filter((cause) => cause !== undefined);
  const reason = causes.length === 0 && status === "skip" ? "no files to check" : causes.join("; ");
  const unscanned = unread.map(({ path, why }) => ({ file: path, reason: why }));

  return { id: gate.id, status, checked, reason, incomplete: notes.length > 0, findings, unscanned, suppressed };
}

function statusOf({ error, findings, checked, unread }: GateOutcome, mode: GateMode | undefined): GateStatus {
  if (error !== undefined) return "error";

  const fresh = findings.filter(isNew);
  if (mode !== "warn" && fresh.some((finding) => !finding.advisory)) return "fail";
  if (fresh.length > 0 || unread.some(({ expected }) => !expected)) return "warn";
  return checked === 0 ? "skip" : "pass";
}
