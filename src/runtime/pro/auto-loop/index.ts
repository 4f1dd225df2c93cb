import path from "node:path";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError, isHarnessError } from "../../../project/errors.ts";
import { exclusively } from "../../../project/lock.ts";
import { writeRecord } from "../../../project/record-files.ts";
import { addEntry } from "../../records/entries.ts";
import { assertWouldGuard } from "./clients/index.ts";
import { openLog } from "./log.ts";
import { assertNotNested, assertReady, defaultClient } from "./preflight.ts";
import { redact } from "./redact.ts";
import { type AutoLoop, Pause } from "./run.ts";
import { DEFAULTS, type Settings } from "./settings.ts";
import {
  AUTO_LOOP_COMMAND,
  fileOfRun,
  forgetState,
  newState,
  readAutoLoopState,
  runLock,
  type State,
  saveState,
} from "./state.ts";
import { runSteps } from "./steps.ts";
import { deleteBranch, hasWorktree, listBranches, removeWorktree, worktreeFolder } from "./worktree.ts";

export interface Options {
  dryRun: boolean;
  /** Gets each line of the live log. */
  show(line: string): void;
}

/** What a person says to the open question. */
export interface PersonsChoice {
  answer?: string;
  skip?: boolean;
}

export interface Report
  extends Pick<State, "id" | "sessions" | "findings" | "issues" | "intervention" | "pullRequest"> {
  ok: boolean;
  status: "finished" | "dry-run" | "needs-answer" | "out-of-time";
  log?: string;
}

export interface Cleanup {
  dryRun: boolean;
  removed: string[];
  /** Branches that hold commits which origin lacks. */
  kept: string[];
}

export function startRun(project: Project, asked: Partial<Settings>, options: Options): Promise<Report> {
  const settings = { ...DEFAULTS, client: defaultClient(project), project: project.root, ...asked };

  return asOnlyRun(project, options, async () => {
    assertReady(project, settings);
    if (options.dryRun) return drive(project, newState(settings), options);

    if (readAutoLoopState(project.root)) {
      throw new HarnessError("an earlier run has not finished", {
        remedy: `Go on with \`${AUTO_LOOP_COMMAND} --resume\`, or drop it with \`${AUTO_LOOP_COMMAND} --cleanup\`.`,
      });
    }
    if (!settings.issuesOnly) await assertWouldGuard(settings.client, project.root);
    return drive(project, newState(settings), options);
  });
}

export function resumeRun(
  project: Project,
  changes: Partial<Settings>,
  decision: PersonsChoice,
  options: Options,
): Promise<Report> {
  return asOnlyRun(project, options, async () => {
    const state = readAutoLoopState(project.root);
    if (!state) {
      throw new HarnessError("there is no run to resume", { remedy: `Start one with \`${AUTO_LOOP_COMMAND}\`.` });
    }

    Object.assign(state.settings, changes);
    if (changes.setup || changes.base) state.leftovers = undefined;
    assertReady(project, state.settings);

    const settled = settle(state, decision);
    if (settled && !options.dryRun) {
      const fields = { type: "escalation", source: "human", description: redact(settled) } as const;
      addEntry(project.root, "intervention", fields, `${state.id} ${settled}`);
    }
    return state.intervention ? reportOf(state, "needs-answer") : drive(project, state, options);
  });
}

/** Drops the unfinished run, even one whose state is damaged. Logs, issues and what was pushed stay. */
export function cleanUp(project: Project, { dryRun }: Pick<Options, "dryRun">): Promise<Cleanup> {
  const { root } = project;

  return asOnlyRun(project, { dryRun }, async () => {
    const cleanup: Cleanup = { dryRun, removed: hasWorktree(root) ? [worktreeFolder(root)] : [], kept: [] };
    if (!dryRun) removeWorktree(root);

    for (const { name, unpushed } of listBranches(root)) {
      const isRemoved = !unpushed && (dryRun || deleteBranch(root, name));
      (isRemoved ? cleanup.removed : cleanup.kept).push(name);
    }
    if (forgetState(root, { dryRun })) cleanup.removed.push("the state of the unfinished run");
    return cleanup;
  });
}

function asOnlyRun<T>({ root }: Project, { dryRun }: Pick<Options, "dryRun">, work: () => Promise<T>): Promise<T> {
  assertNotNested(root);
  return dryRun ? work() : exclusively(runLock(root), work);
}

/**
 * Clears the open question if it is answered, and returns the exchange. A question about the worktree needs no answer:
 * it is cleared, and the worktree is checked again.
 */
function settle(state: State, { answer, skip }: PersonsChoice): string | undefined {
  const { intervention } = state;
  const issue = state.issues.find(({ number }) => number === intervention?.issue);

  if (!answer && !skip) {
    if (!issue) state.intervention = undefined;
    return undefined;
  }
  if (!intervention || (skip && !issue)) {
    throw new HarnessError(`the run has no open question${skip ? " about an issue" : ""}`, {
      remedy: "Use --resume asOnlyRun.",
    });
  }

  if (!issue) state.startsRed = true;
  else if (answer) issue.answers.push({ question: intervention.question, answer: redact(answer) });
  else Object.assign(issue, { status: "skipped", note: "A person chose to skip it." });

  state.intervention = undefined;
  return `auto-loop asked: ${intervention.question} Answer: ${answer ?? "skip the issue"}`;
}

async function drive(project: Project, state: State, { dryRun, show }: Options): Promise<Report> {
  const { root } = project;
  const log = openLog(show, dryRun ? undefined : path.join(root, logOf(state)));
  const run: AutoLoop = {
    project,
    state,
    dryRun,
    deadline: Date.now() + state.settings.maxMinutes * 60_000,
    log: log.write,
    save: () => (dryRun ? undefined : saveState(root, state)),
    keep: (name, text) => (dryRun ? undefined : writeRecord(root, fileOfRun(state, name), text)),
  };

  try {
    if (!dryRun) run.log(`Run ${state.id}, from the step "${state.step}". The log is ${logOf(state)}.`);
    await runSteps(run);
    if (dryRun) return reportOf(state, "dry-run");

    const report = reportOf(state, "finished");
    run.keep("report.json", `${JSON.stringify(report, null, 2)}\n`);
    forgetState(root);
    return report;
  } catch (error) {
    return interrupted(run, error);
  } finally {
    log.close();
  }
}

function interrupted(run: AutoLoop, error: unknown): Report {
  const { state, dryRun } = run;
  run.log(`Stopped at the step "${state.step}".`);

  if (error instanceof Pause) {
    state.intervention = error.intervention;
    run.save();
    return reportOf(state, error.intervention ? "needs-answer" : "out-of-time");
  }
  if (dryRun || !isHarnessError(error)) throw error;

  // A mistyped issue number, or a gh that is not signed in, must not leave a run to be cleaned up.
  if (state.findings.length + state.issues.length === 0) {
    forgetState(run.project.root);
    throw error;
  }

  const next = `Go on with \`${AUTO_LOOP_COMMAND} --resume\`, or drop the run with --cleanup.`;
  throw new HarnessError(error.message, { ...error.details, remedy: `${error.details.remedy ?? ""} ${next}`.trim() });
}

function logOf(state: State): string {
  return fileOfRun(state, "log.txt");
}

function reportOf(state: State, status: Report["status"]): Report {
  const { id, sessions, findings, issues, intervention, pullRequest } = state;
  const ok = ["finished", "dry-run"].includes(status) && issues.every((issue) => issue.status !== "failed");
  const log = status === "dry-run" ? undefined : logOf(state);

  return { ok, status, id, sessions, findings, issues, intervention, pullRequest, log };
}
