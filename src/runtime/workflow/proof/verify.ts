import { uniqueBy } from "../../../project/collections.ts";
import type { Project } from "../../../project/config/index.ts";
import { appendEvent } from "../../../project/event-log.ts";
import { type Change, changeSinceCommit } from "../../checkpoints/change.ts";
import { type ReportedFinding, runGates, weakenedChecks } from "../../gates/index.ts";
import { blocks, type GateReport, type OnProgress } from "../../gates/report.ts";
import type { Task } from "../../task-files/parse.ts";
import type { Lane } from "../../task-files/words.ts";
import { stepsOfCriteria } from "../criteria/of-task.ts";
import { baseOf, filesOfTask } from "../task/lane.ts";
import { committedSince } from "./commits.ts";
import { type ProveOptions, type Proving, prove } from "./prove.ts";
import { NO_COMMANDS, requirementOf, workspaceSteps } from "./steps.ts";
import { proofState } from "./store.ts";
import { takeSnapshot } from "./tree.ts";
import { markVerified, unverifiedSince } from "./unverified.ts";

export interface VerifyOptions extends ProveOptions {
  /** Unless `change` is given, a step that fails is run again without what this task changed. */
  task?: Task;
  /** Paths as the config has them. By default, the workspaces that the change can affect. */
  workspaces?: readonly string[];
  onProgress?: OnProgress;
}

export interface Verification extends Proving {
  /** True only when there is now proof, for the workspaces that were not left out. */
  ok: boolean;
  task?: string;
  lane: Lane;
  raisedBecause?: string;
  /** Workspaces that have commands, none of which was asked for. */
  leftOut: string[];
  /** The gates that had something to check. */
  gatesRun: string[];
  /** One line for each finding that blocks and each gate that could not run. */
  gateFailures: string[];
  durationMs: number;
}

/** Runs the gates and what the lane requires, and stores the results for this content of the working tree. */
export async function verify(project: Project, options: VerifyOptions = {}): Promise<Verification> {
  const { root } = project;
  const { task, workspaces, onProgress } = options;
  const started = Date.now();
  const { lane, raisedBecause, unprovable, steps: required } = requirementOf(project, task, workspaces);
  const before = takeSnapshot(root);

  // The gates also read work records, which are not part of the snapshot, so their result is never reused.
  const { gates } = await runGates(project, { scope: { kind: "tree" }, onProgress });
  const gatesRun = gates.filter(({ status }) => status !== "skip").map(({ id }) => id);
  const gateFailures = [...gates.flatMap(failuresOf), ...(await weakenedIn(project, task)).map(describeFinding)];
  const gatesPassed = gateFailures.length === 0;

  const budgetMs = options.budgetMs === undefined ? undefined : started + options.budgetMs - Date.now();
  const change = "change" in options ? options.change : task && changeOfTask(root, task);
  const { tree, steps, ...proving } = await prove(project, required, {
    ...options,
    budgetMs,
    readsTests: task && stepsOfCriteria(root, task),
    change,
    before,
    gatesPassed,
  });

  const reason = unprovable ? NO_COMMANDS : proving.reason;
  const ok = reason === undefined && gatesPassed && steps.every(({ status }) => status === "pass");
  if (ok && proofState(root, tree, requirementOf(project)) === "fresh") markVerified(root);

  const known = new Set(workspaceSteps(project).map(({ workspace }) => workspace));
  const leftOut = [...known].filter((workspace) => !required.some((step) => step.workspace === workspace));
  const durationMs = Date.now() - started;
  const verification = {
    ok,
    task: task?.id,
    lane,
    raisedBecause,
    tree,
    gatesRun,
    gateFailures,
    steps,
    leftOut,
    reason,
    durationMs,
  };

  if (project.config.track === "pro") {
    appendEvent(root, "verify", { ok, task: task?.id, lane, tree, durationMs, failed: failedNames(verification) });
  }
  return verification;
}

/** A task that changed nothing has no "before", and so cannot call a failure old. */
function changeOfTask(root: string, task: Task): Change | undefined {
  const files = filesOfTask(root, task);
  return files.length === 0 ? undefined : changeSinceCommit(root, baseOf(root, task), files);
}

export function failedNames({ gateFailures, steps }: Verification): string[] {
  const failed = steps.filter(({ status }) => status !== "pass").map(({ name }) => name);
  return [...new Set([...(gateFailures.length > 0 ? ["gates"] : []), ...failed])];
}

function failuresOf(gate: GateReport): string[] {
  if (gate.status === "error") return [`${gate.id}: could not run: ${gate.reason}`];

  const blocking = gate.findings.filter((finding) => blocks(finding, gate));
  return blocking.map(describeFinding);
}

function describeFinding({ gate, file, line, message }: ReportedFinding): string {
  return `${gate}: ${file}:${line}: ${message}`;
}

/** Checks that were weakened with no reason on record. Committing that does not hide it. */
async function weakenedIn(project: Project, task?: Task): Promise<ReportedFinding[]> {
  const { root, config } = project;
  if (config.gates.tests !== "block") return [];

  const findings = await weakenedChecks(project);

  for (const ref of new Set([task && baseOf(root, task), unverifiedSince(root)])) {
    const committed = new Set(ref ? committedSince(root, ref) : []);
    if (!ref || committed.size === 0) continue;

    const sinceRef = await weakenedChecks(project, { kind: "since", ref });
    findings.push(...sinceRef.filter(({ file }) => committed.has(file)));
  }
  return uniqueBy(findings, ({ file, line, rule }) => `${file}:${line}:${rule}`);
}
