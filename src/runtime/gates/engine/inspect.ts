import { groupBy } from "../../../project/collections.ts";
import type { Project } from "../../../project/config/index.ts";
import { describeError, HarnessError } from "../../../project/errors.ts";
import { shortHash } from "../../../project/hash.ts";
import type { SourceFile } from "../../source/file.ts";
import type { Finding, Gate, GateContext, Inspection } from "../gate.ts";
import type { OnProgress, ReportedFinding } from "../report.ts";
import type { Snapshot, Unread } from "../snapshot/snapshot.ts";
import { BLINDNESS_REMEDY, blindness, includedFor } from "./exclusions.ts";
import { toReported } from "./findings.ts";
import { isFromPack } from "./pack-files.ts";
import { describeUnread } from "./unread.ts";

/** What a gate found, before the baseline and the gate's mode have their say. */
export interface GateOutcome {
  gate: Gate;
  checked: number;
  findings: ReportedFinding[];
  /** For each finding that is a secret, a hash of its value. It stays in memory. */
  secretHashes: Map<ReportedFinding, string>;
  suppressed: number;
  unread: Unread[];
  notes: string[];
  remark?: string;
  skipped?: string;
  error?: string;
}

export interface InspectOptions {
  thorough: boolean;
  onProgress?: OnProgress;
}

interface RunningGate {
  outcome: GateOutcome;
  /** Undefined once the gate is skipped or has failed. */
  inspection?: Inspection;
  wanted: ReadonlySet<string>;
}

const FILES_PER_PROGRESS = 500;

/** Runs the gates over a snapshot. Each file is read once, and only if a gate wants it. */
export async function inspect(
  project: Project,
  gates: readonly Gate[],
  snapshot: Snapshot,
  { thorough, onProgress }: InspectOptions,
): Promise<GateOutcome[]> {
  const { scope, deleted, allPaths, read, readBefore } = snapshot;
  const shared = { ...project, scope, deleted, allPaths, read, readBefore, thorough };
  const fromPack = isFromPack(snapshot);

  const runs = gates.map((gate) => {
    const byConfig = includedFor(project.config, gate.id);
    const isIncluded = (path: string): boolean => byConfig(path) && (gate.id === "secrets" || !fromPack(path));
    const changes: Snapshot["changes"] = (wanted) => snapshot.changes((path) => wanted(path) && isIncluded(path));
    return startRun(gate, { ...shared, changes, paths: snapshot.paths.filter(isIncluded) });
  });

  for (const run of runs) noteAbsent(run, snapshot, project);
  await streamFiles(runs, snapshot, onProgress);
  for (const run of runs) await finishRun(run, snapshot, onProgress);

  return runs.map(({ outcome }) => conclude(outcome));
}

function startRun(gate: Gate, context: GateContext): RunningGate {
  const outcome: GateOutcome = {
    gate,
    checked: 0,
    findings: [],
    secretHashes: new Map(),
    suppressed: 0,
    unread: [],
    notes: [],
  };
  const run: RunningGate = { outcome, wanted: new Set() };

  try {
    const blind = context.paths.length === 0 && blindness(context.config, gate.id, context.allPaths);
    if (blind) throw new HarnessError(`${blind}.`, { remedy: BLINDNESS_REMEDY });

    const slow = gate.slow && !context.thorough;
    const started = slow ? { skipped: "slow or networked; run `check --all`" } : gate.start(context);

    if ("skipped" in started) outcome.skipped = started.skipped;
    else {
      run.inspection = started;
      if (started.inspect) run.wanted = new Set(context.paths.filter((path) => started.wants?.(path) ?? true));
    }
  } catch (error) {
    failRun(run, error);
  }
  return run;
}

function noteAbsent({ outcome, inspection }: RunningGate, { absent }: Snapshot, { config }: Project): void {
  if (!inspection?.inspect || absent.length === 0) return;

  const isIncluded = includedFor(config, outcome.gate.id);
  outcome.unread = absent.filter(({ path }) => isIncluded(path) && (inspection.wants?.(path) ?? true));
}

async function streamFiles(
  runs: readonly RunningGate[],
  snapshot: Snapshot,
  onProgress: OnProgress | undefined,
): Promise<void> {
  const wanted = snapshot.paths.filter((path) => runs.some((run) => run.wanted.has(path)));
  let done = 0;

  for (const file of snapshot.files(wanted)) {
    for (const run of runs) {
      if (!run.inspection || !run.wanted.has(file.path)) continue;

      try {
        inspectFile(run.inspection, run.outcome, file);
      } catch (error) {
        failRun(run, error, file.path);
      }
    }

    if (onProgress && ++done % FILES_PER_PROGRESS === 0) {
      onProgress(`Checked ${done} of ${wanted.length} files`);
      // A spinner needs a turn of the event loop to draw.
      await new Promise(setImmediate);
    }
  }
}

function inspectFile(inspection: Inspection, outcome: GateOutcome, file: SourceFile | Unread): void {
  if ("why" in file) {
    addFindings(outcome, inspection.inspectUnread?.(file) ?? [], "");
    // The hash would keep the file's bytes in memory.
    outcome.unread.push({ ...file, hash: undefined });
  } else {
    addFindings(outcome, inspection.inspect?.(file) ?? [], file.text);
    outcome.checked++;
  }
}

async function finishRun(run: RunningGate, snapshot: Snapshot, onProgress: OnProgress | undefined): Promise<void> {
  const { outcome, inspection } = run;
  if (!inspection?.finish) return;
  if (outcome.gate.slow) onProgress?.(`Running the ${outcome.gate.id} gate`);

  try {
    const result = await inspection.finish();
    if ("skipped" in result) {
      outcome.skipped = result.skipped;
      return;
    }

    outcome.checked += result.checked;
    outcome.remark = result.remark;
    if (result.errors?.length) failRun(run, result.errors.join("\n"));
    outcome.notes.push(...(result.notes ?? []));
    for (const [file, findings] of groupBy(result.findings, (finding) => finding.file)) {
      // A comment in the file must not excuse a change to it, so such a gate's findings are given no text to look in.
      addFindings(outcome, findings, (outcome.gate.readsChange ? undefined : snapshot.read(file)) ?? "");
    }
  } catch (error) {
    failRun(run, error);
  }
}

function addFindings(outcome: GateOutcome, findings: readonly Finding[], text: string): void {
  if (findings.length === 0) return;

  const reported = toReported(outcome.gate.id, findings, text);
  outcome.suppressed += findings.length - reported.size;

  for (const [{ secret }, finding] of reported) {
    outcome.findings.push(finding);
    if (secret !== undefined) outcome.secretHashes.set(finding, shortHash(secret));
  }
}

function failRun(run: RunningGate, error: unknown, file?: string): void {
  run.inspection = undefined;
  run.outcome.error = `${file === undefined ? "" : `on ${file}: `}${describeError(error)}`;
}

/** By code unit and not by locale, so that the order is the same on every machine. */
function byPlace(one: ReportedFinding, other: ReportedFinding): number {
  if (one.file === other.file) return one.line - other.line;
  return one.file < other.file ? -1 : 1;
}

function conclude(outcome: GateOutcome): GateOutcome {
  const { findings, unread, notes } = outcome;
  findings.sort(byPlace);

  if (unread.length > 0) notes.push(describeUnread(unread));
  return outcome;
}
