import { HarnessError } from "../../../project/errors.ts";
import { tryGit, uncommittedFiles } from "../../../project/git.ts";
import { CLI } from "../../../project/paths.ts";
import { describeDefect, today } from "../../../project/record-files.ts";
import { isClosed } from "../../task-files/closing.ts";
import { oneLine } from "../../task-files/markdown.ts";
import { isBlankValue, MIN_DONE_LENGTH, type Task } from "../../task-files/parse.ts";
import type { TaskOutcome } from "../../task-files/words.ts";
import { DECISION_FOLDER } from "../decisions.ts";
import type { Requirement } from "../proof/steps.ts";
import { filesOfTask, laneAtStart, markStarted } from "./lane.ts";
import { listTasks, waitingFor } from "./read.ts";
import { validateTask } from "./validate.ts";
import { type Fields, updateTask } from "./write.ts";

/** A task after a step, or as it was, with the reasons why the step was refused. */
export interface Transition {
  task: Task;
  refusals: string[];
}

export interface HandoffDraft {
  outcome: TaskOutcome;
  done: string;
  /** The decision record to link to the task. */
  decision?: string;
  /** Further lines of the note, such as Agent and Friction. */
  fields?: Fields;
}

const LISTED_FILES = 30;

/** Tasks that the agent in this checkout answers for. A teammate's, which came with a pull, are not among them. */
export function activeTasks(root: string): Task[] {
  const open = listTasks(root).filter(
    (task) => task.status === "in_progress" || (task.status === "done" && !isClosed(task)),
  );
  if (open.length === 0) return [];

  const edited = new Set(uncommittedFiles(root));
  return open.filter((task) => {
    const isLocal = edited.has(task.path) || laneAtStart(root, task) !== undefined;
    return isLocal || (task.status === "in_progress" && task.fields.base === undefined);
  });
}

export function startTask(root: string, task: Task): Transition {
  const refusals = obstacles(root, { ...task, decisions: [], handoff: undefined, defects: [] });
  if (refusals.length > 0) return { task, refusals };

  const base = task.fields.base ?? tryGit(root, ["rev-parse", "--verify", "--quiet", "--short=12", "HEAD"]);
  // An earlier note must not stand for the work that begins now.
  const resumed = task.handoff && { heading: `Resumed ${today()}`, fields: {} };
  const started = updateTask(root, task, { Status: "in_progress", Base: base, Proof: "" }, resumed);

  markStarted(root, started);
  return { task: started, refusals };
}

export function handOff(root: string, task: Task, { outcome, done, decision, fields }: HandoffDraft): Task {
  if (oneLine(done).length < MIN_DONE_LENGTH || isBlankValue(oneLine(done))) {
    throw new HarnessError(`--done needs ${MIN_DONE_LENGTH} characters or more, and no placeholder`, {
      remedy: "Say what works now, and what is left.",
    });
  }

  const files = filesOfTask(root, task);
  const note = {
    Outcome: outcome,
    Done: done,
    "Files changed": files.slice(0, LISTED_FILES).join(", "),
    "Files not listed": files.length > LISTED_FILES ? `${files.length - LISTED_FILES}` : undefined,
    ...fields,
  };

  const staysClosed = task.status === "done" && outcome === "completed";
  const state = staysClosed ? {} : { Status: outcome === "blocked" ? "blocked" : "in_progress", Proof: "" };
  const heading = `After-Work ${new Date().toISOString().replace(/\.\d+/, "")}`;
  return updateTask(root, task, { ...state, Decision: decision }, { heading, fields: note });
}

/** All that a completed task lacks, other than proof. */
export function paperworkGaps(root: string, task: Task, { lane, raisedBecause }: Requirement): string[] {
  const gaps = obstacles(root, task);

  if (task.handoff?.outcome !== "completed") {
    const cause = task.handoff ? `Its last handoff says ${task.handoff.outcome}.` : "It has no handoff.";
    gaps.push(`${cause} Close it with one: \`${CLI} task done ${task.id} --done "<what works now>"\`.`);
  }
  if (lane === "high-risk" && task.decisions.length === 0) {
    gaps.push(
      `It is high-risk${raisedBecause ? ` (${raisedBecause})` : ""} and needs a decision record. ` +
        `Write ${DECISION_FOLDER}/<name>.yaml with a title, a decision and, once the user agrees, "status: accepted". ` +
        'Then add "- **Decision:** <name>" to the task.',
    );
  }
  return gaps;
}

function obstacles(root: string, task: Task): string[] {
  const tasks = listTasks(root);
  const defects = validateTask(root, task, tasks).map(describeDefect);
  const waiting = waitingFor(task, tasks);

  return waiting.length === 0 ? defects : [...defects, `It depends on work that is not done: ${waiting.join(", ")}.`];
}
