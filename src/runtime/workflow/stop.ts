import { describeError, isHarnessError } from "../../project/errors.ts";
import { CLI } from "../../project/paths.ts";
import { describeDefect } from "../../project/record-files.ts";
import { sessionThatRan } from "../checkpoints/sessions.ts";
import { openStore } from "../checkpoints/store.ts";
import { type HookSession, placed, type Stopping, type StopVerdict, type Work } from "../hooks/extension.ts";
import { readSessionState, updateState } from "../hooks/session-state.ts";
import { isClosed } from "../task-files/closing.ts";
import type { Task } from "../task-files/parse.ts";
import { advanceLoop, type Loop, readLoop } from "./loop.ts";
import { describeFailures } from "./proof/report.ts";
import { requirementOf } from "./proof/steps.ts";
import { proofState } from "./proof/store.ts";
import { isCode, takeSnapshot } from "./proof/tree.ts";
import { type Verification, verify } from "./proof/verify.ts";
import { judgeTests, noticeOf, withinHook } from "./stop-tests.ts";
import { activeTasks, paperworkGaps } from "./task/lifecycle.ts";
import { listTasks, taskWithId } from "./task/read.ts";

/** Judges the session's loop, or else its tasks and the tests that its changes can affect. */
export async function judgeStop(session: HookSession, stopping: Stopping): Promise<StopVerdict[]> {
  const { root } = session.project;
  const ofLoop = await judgeLoop(session, stopping);
  const verdicts = [...(ofLoop ?? []), ...unreadableTasks(listTasks(root))];

  for (const work of stopping.work) {
    if (ofLoop && work.project.root === root) continue;
    verdicts.push(...placed(session, work, await judgeWork(session, work, stopping.deadline)));
  }
  return verdicts;
}

/** A record that cannot be read, such as a broken docs/adr.yaml, is for the agent to mend, and must not let it go. */
export function asReason(error: unknown): string {
  if (isHarnessError(error)) return describeError(error);
  throw error;
}

/** Undefined where no loop has the last word. Whoever starts a loop asks for all of `verify`, the build included. */
async function judgeLoop(
  { project, sessionId }: HookSession,
  { work, deadline }: Stopping,
): Promise<StopVerdict[] | undefined> {
  const running = readLoop(project.root);
  const hasWorked = work.some((each) => each.project.root === project.root);
  if (running?.status !== "active" || (running.session === undefined ? !hasWorked : running.session !== sessionId))
    return undefined;

  const task = taskWithId(listTasks(project.root), running.task ?? "");
  const verification = await verify(project, { task, change: undefined, budgetMs: deadline - Date.now() });
  const loop = advanceLoop(project, running, sessionId, verification);

  if (loop.status === "active") return [{ reason: sendBack(loop, verification), selfLimited: true }];
  if (loop.status !== "limit") return undefined;
  return [{ notice: `Not verified. The loop reached its limit.\n${describeFailures(verification)}`, unchecked: true }];
}

function sendBack({ goal, iteration, maxIterations }: Loop, verification: Verification): string {
  const round = `Loop ${iteration} of ${maxIterations}: verify does not pass yet, so keep working.`;
  return `${round}${goal ? `\nGoal: ${goal}` : ""}\n\n${failureReport(verification)}`;
}

function statusProblem(task: Task): string | undefined {
  const defect = task.defects.find(({ rule, line }) => rule === "unreadable" && line === task.lineOf("status"));
  return defect && `The harness cannot read the status of task ${task.id}. ${describeDefect(defect)}`;
}

function unreadableTasks(tasks: readonly Task[]): StopVerdict[] {
  return tasks.flatMap((task) => statusProblem(task) ?? []).map((notice) => ({ notice, once: true }));
}

async function judgeWork(session: HookSession, work: Work, deadline: number): Promise<StopVerdict[]> {
  const { project, change } = work;
  const tasks = tasksOf(session, work);
  const verdicts: StopVerdict[] = [];
  let excuse: string | undefined;
  let hasClaim = false;

  for (const task of tasks) {
    const { status, handoff } = task;
    const unreadable = statusProblem(task);

    if (unreadable) verdicts.push({ reason: unreadable });
    else if (status !== "done" && handoff && handoff.outcome !== "completed") {
      if (change.files.includes(task.path)) excuse = handoff.done;
    } else if (status !== "blocked") {
      const isClaim = status === "done" || handoff !== undefined;
      hasClaim ||= isClaim;
      verdicts.push(
        ...(await judgeTask(work, task, isClaim, deadline).catch((error) => [{ reason: asReason(error) }])),
      );
    }
  }

  // The proof of a task that is said to be complete takes in the tests.
  return hasClaim ? verdicts : [...verdicts, ...(await judgeTests(project, change, deadline, excuse))];
}

/** The open tasks that a session has worked on. Where that is not known, those that were begun in this checkout. */
function tasksOf(session: HookSession, { project, change, isKnown }: Work): Task[] {
  const { root } = project;
  const all = listTasks(root);
  const touched = all.filter(({ path }) => change.files.includes(path));
  if (!isKnown) return [...activeTasks(root), ...touched.filter(statusProblem)];

  // Two sessions' commands may overlap, and then each seems to have changed the other's task.
  const isOthers = ({ id, path }: Task): boolean => {
    const calls = [path, ...["start", "handoff", "done"].map((verb) => `task ${verb} ${id}`)];
    return (sessionThatRan(openStore(root), calls) ?? session.sessionId) !== session.sessionId;
  };

  const here = { ...session, project };
  const remembered = readSessionState(here).tasks;
  const open = all.filter((task) => (touched.includes(task) || remembered.includes(task.path)) && isOpen(task));
  const own = open.filter((task) => !isOthers(task));

  if (own.length + remembered.length > 0) updateState(here, { tasks: own.map(({ path }) => path) });
  return own;
}

function isOpen(task: Task): boolean {
  return task.status === "done" ? !isClosed(task) : task.status !== "todo" || statusProblem(task) !== undefined;
}

async function judgeTask(
  { project, change }: Work,
  task: Task,
  isClaim: boolean,
  deadline: number,
): Promise<StopVerdict[]> {
  const { root } = project;
  const requirement = requirementOf(project, task);
  const gaps = paperworkGaps(root, task, requirement);
  const verdicts: StopVerdict[] = [];

  if (isClaim && proofState(root, takeSnapshot(root).hash, requirement) !== "fresh") {
    const own = change.files.some(isCode) ? { change } : {};
    const verification = await verify(project, { task, ...withinHook(project, deadline), ...own });
    const open = verification.steps.filter(({ status }) => status !== "pass");

    if (verification.reason !== undefined || open.some(({ failedBefore }) => !failedBefore)) {
      gaps.push(`It has no proof: verify does not pass.\n\n${failureReport(verification)}\n`);
    } else {
      verdicts.push(...open.flatMap(noticeOf), ...findingsOfOthers(verification));
    }
  }
  if (gaps.length === 0) return verdicts;

  const wayOut = `If it is not finished, say so: \`${CLI} task handoff ${task.id} --outcome partial --done "<what is left>"\`.`;
  return [{ reason: [`Task ${task.id} (${task.title}) cannot be left as it is.`, ...gaps, wayOut].join("\n") }];
}

/** Findings that the session did not cause only give a notice. Its own hold it elsewhere, in hooks/stop-gates.ts. */
function findingsOfOthers({ task, tree, gateFailures }: Verification): StopVerdict[] {
  if (gateFailures.length === 0) return [];
  return [{ notice: `Task ${task} is not verified. ${describeFailures({ tree, gateFailures, steps: [] })}` }];
}

function failureReport(verification: Verification): string {
  const command = `${CLI} verify${verification.task ? ` --task ${verification.task}` : ""}`;
  const isLeftUnrun = verification.steps.some(({ status }) => status === "timeout" || status === "skip");
  const advice = isLeftUnrun ? `Run \`${command}\` yourself.` : `Fix the cause, then run \`${command}\`.`;
  return `${describeFailures(verification)}\n\n${advice}`;
}
