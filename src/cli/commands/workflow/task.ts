import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import { oneOf } from "../../../runtime/records/fields.ts";
import { findSpec, inspectSpec } from "../../../runtime/specs/read.ts";
import { items, type Task } from "../../../runtime/task-files/parse.ts";
import { VERDICTS } from "../../../runtime/task-files/review.ts";
import { LANES, OUTCOMES } from "../../../runtime/task-files/words.ts";
import { judgeCriterion } from "../../../runtime/workflow/criteria/judgments.ts";
import { closeTask } from "../../../runtime/workflow/task/close.ts";
import { handOff, startTask, type Transition } from "../../../runtime/workflow/task/lifecycle.ts";
import { inBuildOrder, listTasks, waitingFor } from "../../../runtime/workflow/task/read.ts";
import { recordReview } from "../../../runtime/workflow/task/review.ts";
import { summariseTask } from "../../../runtime/workflow/task/summary.ts";
import { createTask, type Fields } from "../../../runtime/workflow/task/write.ts";
import { type Answer, addCommand, answerWith, jsonFlag, NO_FLAGS, option, textOption, toggle } from "../../command.ts";
import { continued, joined } from "../../options.ts";
import { table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { fromRoot, namedTask, pathFromRoot } from "./arguments.ts";
import { PROGRESS } from "./verify.ts";

const newFlags = z.object({
  lane: option("--lane <lane>", `${LANES.join(", ")} (default: "normal")`, z.prefault(oneOf(LANES), "normal")),
  spec: textOption("--spec <spec>", "the topic or path of its spec"),
  criteria: textOption("--criteria <ids>", "the criteria of that spec that it meets, such as AC-001,AC-002", joined),
  dependsOn: textOption("--depends-on <ids>", "the tasks that have to be done first", joined),
  test: textOption("--test <text>", "how it is checked", continued),
  scope: textOption("--scope <globs>", "the files that it is expected to change, from the root", joined),
  forbidden: textOption("--forbidden <globs>", "the files that it must leave alone, from the root", joined),
  decision: textOption("--decision <id>", "its decision record, such as ADR-002", joined),
  start: toggle("also start it"),
});

const noteFlags = z.object({
  decision: textOption("--decision <id>", "the task's decision record, such as ADR-002", joined),
  agent: textOption("--agent <name>", "who did the work", joined),
  actions: textOption("--actions <text>", "the steps taken", continued),
  read: textOption("--read <paths>", "the files that informed it", joined),
  decisions: textOption("--decisions <text>", "choices made on the way", continued),
  errors: textOption("--errors <text>", "what went wrong, or none", continued),
  friction: textOption("--friction <text>", 'what the harness made hard, as "tag: text", or none', continued),
  risks: textOption("--risks <text>", "what could still go wrong", continued),
  evidence: textOption("--evidence <paths>", "files that show it works", joined),
});

const handoffFlags = z.object({
  outcome: option("--outcome <outcome>", OUTCOMES.join(", "), oneOf(OUTCOMES)),
  done: option("--done <text>", "what works now, and what is left", z.string(), continued),
  ...noteFlags.shape,
});

const doneFlags = z.object({
  done: textOption("--done <text>", "what works now; this writes the completed handoff", continued),
  reason: textOption("--reason <text>", "why it may close although commands fail that failed before it", continued),
  ...noteFlags.shape,
  json: jsonFlag,
});

const reviewFlags = z.object({
  verdict: option("--verdict <verdict>", VERDICTS.join(", "), oneOf(VERDICTS)),
  reason: textOption("--reason <text>", "what the reviewer found", continued),
  by: textOption("--by <name>", "who gave the verdict"),
});

const judgeFlags = z.extend(reviewFlags, {
  reason: option("--reason <text>", "what was seen", z.string().check(z.trim(), z.minLength(1)), continued),
});

/** The labelled lines of a new task's file. */
function taskFields(root: string, flags: z.output<typeof newFlags>): Fields {
  return {
    Spec: flags.spec && findSpec(root, fromRoot(root, flags.spec)).path,
    Criteria: flags.criteria,
    "Depends on": flags.dependsOn,
    Test: flags.test,
    Scope: flags.scope,
    Forbidden: flags.forbidden,
    Decision: flags.decision,
  };
}

/** The labelled lines of an After-Work note. */
function noteFields(root: string, flags: z.output<typeof noteFlags>): Fields {
  const filesIn = (paths: string): string[] => items(paths).map((file) => pathFromRoot(root, file));
  const rooted = (paths?: string) => paths && filesIn(paths).join(",");

  return {
    Agent: flags.agent,
    Actions: flags.actions,
    "Files read": rooted(flags.read),
    Decisions: flags.decisions,
    Errors: flags.errors,
    Friction: flags.friction,
    Risks: flags.risks,
    Evidence: rooted(flags.evidence),
  };
}

/** A mistyped id is refused now, and not when the task is about to start. */
function checkReferences(root: string, fields: Fields): Fields {
  const criteria = items(fields.Criteria?.toUpperCase());
  const known = fields.Spec && inspectSpec(root, fields.Spec).spec?.content.acceptance_criteria.map(({ id }) => id);
  const unknown = criteria.find((id) => known && !known.includes(id));

  if (criteria.length > 0 && !fields.Spec) throw new HarnessError("--criteria needs --spec");
  if (known && unknown) {
    throw new HarnessError(`it has no criterion ${unknown}`, {
      file: fields.Spec,
      remedy: `Name some of: ${known.join(", ")}.`,
    });
  }

  const tasks = items(fields["Depends on"]).map((id) => namedTask(root, id).id);
  return { ...fields, Criteria: criteria.join(", ") || undefined, "Depends on": tasks.join(", ") || undefined };
}

function summary({ id, path, title, status, lane, spec, criteria, dependsOn, handoff }: Task): object {
  return { id, path, title, status, lane, spec, criteria, dependsOn, outcome: handoff?.outcome };
}

function transitionAnswer({ task, refusals }: Transition, success: string, refusal: string): Answer {
  const ok = refusals.length === 0;
  const text = ok ? success : [refusal, ...refusals.map((reason) => `- ${reason}`)].join("\n");
  return { json: { ...summary(task), reasons: refusals }, text, ok };
}

function startAnswer(root: string, task: Task): Answer {
  const started = startTask(root, task);

  const { id, lane, decisions } = started.task;
  const reminder = lane === "high-risk" && decisions.length === 0 ? " It needs a decision record." : "";
  return transitionAnswer(started, `${id} is in progress, in the ${lane} lane.${reminder}`, `${id} cannot start:`);
}

function doneAnswer(root: string, named: Task, closed: Transition): Answer {
  const { criteria, review, oldFailures } = summariseTask(root, closed.task);
  const lines = [
    `${named.id} ${closed.task === named ? "was closed earlier, so nothing was checked" : "is done"}.`,
    ...criteria.flatMap(({ id, proof }) => (proof ? `${id}: ${proof}` : [])),
    `Review: ${review}`,
    ...(oldFailures ? [`Not verified, because of old failures: ${oldFailures}`] : []),
  ];

  const answer = transitionAnswer(closed, lines.join("\n"), `${named.id} is not done:`);
  return { ...answer, json: { ...answer.json, proofs: criteria, review, oldFailures } };
}

export const taskCommand: Registrar = (program, context) => {
  const task = addCommand(program, GROUPS.workflow, "task", "Track work from start to proof");

  const create = task.command("new <title>").description("Write a task file");
  answerWith(create, context, newFlags, ({ root }, flags, [title = ""]) => {
    const fields = checkReferences(root, taskFields(root, flags));
    const created = createTask(root, { title, lane: flags.lane, fields });
    const text = `Created ${created.id} in ${created.path}.`;
    if (!flags.start) return { json: summary(created), text };

    const started = startAnswer(root, created);
    return { ...started, text: `${text}\n${started.text}` };
  });

  const start = task.command("start <id>");
  start.description("Begin or resume a task; from then on the stop hook asks for its handoff");
  answerWith(start, context, NO_FLAGS, ({ root }, _, [typed = ""]) => startAnswer(root, namedTask(root, typed)));

  const handoff = task.command("handoff <id>").description("Add an After-Work note to a task");
  answerWith(handoff, context, handoffFlags, ({ root }, flags, [id = ""]) => {
    const noted = handOff(root, namedTask(root, id), { ...flags, fields: noteFields(root, flags) });

    const next = flags.outcome === "completed" ? ` \`${CLI} task done ${noted.id}\` verifies and closes it.` : "";
    return { json: summary(noted), text: `Added the note to ${noted.path}.${next}` };
  });

  const review = task.command("review <id>").description("Record a review's verdict on the code as it is now");
  answerWith(review, context, reviewFlags, ({ root }, flags, [id = ""]) => {
    const reviewed = recordReview(root, namedTask(root, id), flags);
    return { json: { ...summary(reviewed), review: flags.verdict }, text: `Recorded the verdict in ${reviewed.path}.` };
  });

  const judge = task.command("judge <id> <criterion>");
  judge.description("Record the judgment of a criterion that no test or command can prove");
  answerWith(judge, context, judgeFlags, ({ root }, flags, [id = "", criterion = ""]) => {
    judgeCriterion(root, namedTask(root, id), { ...flags, criterion });
    return { json: { criterion, ...flags }, text: `Recorded ${criterion}: ${flags.verdict}.` };
  });

  const done = task.command("done <id>").description("Verify a task, prove its criteria and close it");
  answerWith(done, context, doneFlags, async (project, flags, [id = ""]) => {
    const { root } = project;
    const named = namedTask(root, id);
    const fields = noteFields(root, flags);
    if (flags.done === undefined && [flags.decision, ...Object.values(fields)].some(Boolean)) {
      throw new HarnessError("those flags are part of a note, which needs --done");
    }

    const note = flags.done === undefined ? undefined : { done: flags.done, decision: flags.decision, fields };
    const closed = await closeTask(project, named, { note, reason: flags.reason, ...(flags.json ? {} : PROGRESS) });
    return doneAnswer(root, named, closed);
  });

  const list = task.command("list").description("List the tasks, in an order that they can be built in");
  answerWith(list, context, z.object({ open: toggle("leave out those that are done") }), ({ root }, { open }) => {
    const all = listTasks(root);
    const shown = inBuildOrder(all).filter(({ status }) => !open || status !== "done");

    const tasks = shown.map((task) => ({
      ...summary(task),
      waitingFor: waitingFor(task, all),
      problems: task.defects,
    }));
    const rows = shown.map((task) => {
      const waiting = waitingFor(task, all).join(", ");
      const remark = task.defects[0]?.message ?? (waiting && `waits for ${waiting}`);
      return [task.id, task.status, task.lane, `${task.title}${remark && ` (${remark})`}`];
    });
    return { json: { tasks }, text: table(rows) || `There are no ${open ? "open " : ""}tasks.` };
  });
};
