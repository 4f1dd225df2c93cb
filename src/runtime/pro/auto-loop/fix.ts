import type { Project } from "../../../project/config/index.ts";
import { git } from "../../../project/git.ts";
import { shorten } from "../../../project/text.ts";
import { PROTECTED_PATHS } from "../../guard/index.ts";
import type { Task } from "../../task-files/parse.ts";
import { describeFailures } from "../../workflow/proof/report.ts";
import { isWorkRecord } from "../../workflow/proof/tree.ts";
import { asReason } from "../../workflow/stop.ts";
import { closeTask } from "../../workflow/task/close.ts";
import { assessLane } from "../../workflow/task/lane.ts";
import { startTask } from "../../workflow/task/lifecycle.ts";
import { findTask } from "../../workflow/task/read.ts";
import { createTask, updateTask } from "../../workflow/task/write.ts";
import { type FixAnswer, fixSchema, MIN_CONFIDENCE } from "./answers.ts";
import { ask } from "./clients/index.ts";
import { openWorktree, verifyNow } from "./prepare.ts";
import { fixPrompt } from "./prompts.ts";
import { redact } from "./redact.ts";
import { type AutoLoop, Pause } from "./run.ts";
import type { AutoLoopIntervention, IssueRecord } from "./state.ts";
import { stageChanges, timedGit } from "./worktree.ts";

const ATTEMPTS = 3;

const SUBJECT_LENGTH = 72;
const NOTE_LENGTH = 2000;

/** The work on one issue. */
interface Job {
  run: AutoLoop;
  worktree: Project;
  issue: IssueRecord;
  task: Task;
}

type Result = Pick<IssueRecord, "status" | "note" | "commit">;

export async function fixIssues(run: AutoLoop): Promise<void> {
  for (const issue of run.state.issues.filter(({ status }) => status === "waiting")) {
    const worktree = await openWorktree(run);
    run.log(`Fixing #${issue.number}: ${issue.title}`);

    const draft = { title: `Fix issue ${issue.number}`, lane: "normal", description: `> ${issue.title}` } as const;
    const { task } = startTask(worktree.root, createTask(worktree.root, draft));
    const result = await fix({ run, worktree, issue, task });

    Object.assign(issue, result, { note: shorten(redact(result.note ?? ""), NOTE_LENGTH) });
    run.save();
    run.log(`#${issue.number} ${issue.status}: ${issue.note}`);
  }
}

async function fix(job: Job): Promise<Result> {
  const { run, worktree, issue, task } = job;
  let failure: string | undefined;

  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const reply = await ask(run, fixPrompt(run.state, issue, task, failure), fixSchema, worktree);
    if ("failure" in reply) return { status: "failed", note: `The agent was stopped: ${reply.failure}.` };

    const { answer } = reply;
    if (answer.outcome === "declined") return { status: "skipped", note: answer.summary };

    failure = await commitFix(job, answer).catch(asReason);
    if (failure === undefined) {
      return { status: "fixed", note: answer.summary, commit: git(worktree.root, ["rev-parse", "HEAD"]).trim() };
    }
    run.log(`Attempt ${attempt} of ${ATTEMPTS} is refused. ${failure}`);
  }
  return { status: "failed", note: failure };
}

/** Checks the work, closes the task and commits. Returns why it would not. */
async function commitFix(job: Job, answer: FixAnswer): Promise<string | undefined> {
  const { run, worktree, issue } = job;
  const question = questionOf(job, answer);
  if (question) throw new Pause({ ...question, issue: issue.number });

  const objection = objectionTo(stageChanges(run));
  if (objection) return objection;

  // The lane decides how much is verified, so it is not the agent's to lower.
  const edited = findTask(worktree.root, job.task.id);
  const task = edited.lane === "tiny" ? updateTask(worktree.root, edited, { Lane: job.task.lane }) : edited;
  const verification = await verifyNow(run, worktree, task);
  if (!verification.ok) return describeFailures(verification);

  const done = redact(`Issue ${issue.number}: ${answer.summary}`);
  const isHandedOff = task.handoff?.outcome === "completed";
  const { refusals } = await closeTask(worktree, task, { note: isHandedOff ? undefined : { done } });
  if (refusals.length > 0) return refusals.join("\n");

  const subject = shorten(`fix: ${issue.title.replaceAll("#", "")}`, SUBJECT_LENGTH);
  const message = `${subject}\n\nCloses #${issue.number}\n`;
  return objectionTo(stageChanges(run)) ?? timedGit(run, worktree.root, ["commit", "--quiet", "--file=-"], message);
}

/** Once a person has answered, only the agent's own question stops the issue again. */
function questionOf({ worktree, issue, task }: Job, answer: FixAnswer): AutoLoopIntervention | undefined {
  const summary = redact(answer.summary);
  if (answer.outcome === "question") {
    return { reason: answer.reason ?? "doubtful", question: summary, options: answer.options.map(redact) };
  }
  if (issue.answers.length > 0) return undefined;

  if (answer.confidence < MIN_CONFIDENCE) {
    const question = `The agent is only ${answer.confidence}% sure of this fix: ${summary}`;
    return { reason: "doubtful", question, options: [] };
  }

  const { lane, raisedBecause } = assessLane(worktree, task);
  const question = `This fix is high-risk, because ${raisedBecause}: ${summary}`;
  return lane === "high-risk" ? { reason: "architectural", question, options: [] } : undefined;
}

function objectionTo(files: readonly string[]): string | undefined {
  const isProtected = (file: string): boolean =>
    PROTECTED_PATHS.some((each) => (each.endsWith("/") ? file.startsWith(each) : file === each));

  const forbidden = files.filter(isProtected);
  if (forbidden.length > 0) return `Only a person may change ${forbidden.join(", ")}.`;
  return files.every(isWorkRecord) ? "No file was changed." : undefined;
}
