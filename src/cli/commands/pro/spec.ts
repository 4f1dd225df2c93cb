import * as z from "zod/mini";
import { relativeTo, resolveIn } from "../../../project/paths.ts";
import { findDrift } from "../../../runtime/pro/specs/drift/index.ts";
import { evaluateSpec } from "../../../runtime/pro/specs/evaluate/index.ts";
import { freezeOnTrack } from "../../../runtime/pro/specs/freeze.ts";
import { scoreTopic } from "../../../runtime/pro/specs/interview/index.ts";
import { scaffoldTests } from "../../../runtime/pro/specs/scaffold/index.ts";
import { RUNNERS } from "../../../runtime/pro/specs/scaffold/stubs.ts";
import { compareVersions } from "../../../runtime/pro/specs/similarity.ts";
import {
  filePath,
  list,
  optional,
  optionalWord,
  required,
  requiredWord,
  text,
} from "../../../runtime/records/fields.ts";
import { readSpec } from "../../../runtime/specs/read.ts";
import { recordJudgment, signoffsPath } from "../../../runtime/specs/signoffs.ts";
import { addFlags, answerWith, NO_FLAGS, option, setHandler, subcommand } from "../../command.ts";
import type { Registrar } from "../../program.ts";
import { fromRoot } from "../workflow/arguments.ts";
import { freezeAnswer } from "../workflow/spec.ts";
import { proCommand, proProject } from "./command.ts";
import { driftTargets } from "./spec-arguments.ts";
import { ambiguityText, driftText, evaluationText, evolutionText, scaffoldText } from "./spec-text.ts";

const score: Registrar = (spec, context) => {
  const command = proCommand(spec, "score [spec]", "Compute the ambiguity of a topic's interview; exit 1 above 0.2");

  answerWith(command, context, NO_FLAGS, ({ root }, _, [typed]) => {
    const result = scoreTopic(root, typed && fromRoot(root, typed));
    return { json: result, text: ambiguityText(result), ok: result.ok };
  });
};

const similarity: Registrar = (spec, context) => {
  const command = proCommand(spec, "similarity [spec] [newer]", "Compare the ontologies of two versions");

  answerWith(command, context, NO_FLAGS, ({ root }, _, typed) => {
    const [first, second] = typed.map((each) => fromRoot(root, each));
    const evolution = compareVersions(root, first, second);
    return { json: evolution, text: evolutionText(evolution) };
  });
};

const driftFlags = z.object({
  spec: optional("the spec to compare with (default: that of the tasks in progress)", text),
  task: optional("the task whose scope applies (default: those in progress)", text),
  since: optional("judge what differs from this git ref", text),
});

const drift: Registrar = (spec, context) => {
  const command = proCommand(spec, "drift [files...]", "Find changes that leave the spec or the task's scope");

  answerWith(command, context, driftFlags, ({ root }, flags, typed) => {
    const { spec: named, files } = driftTargets(root, typed);
    const task = flags.task && fromRoot(root, flags.task);
    const result = findDrift(root, { ...flags, task, spec: flags.spec ? fromRoot(root, flags.spec) : named, files });
    return { json: result, text: driftText(result), ok: result.ok };
  });
};

const evaluate: Registrar = (spec, context) => {
  const command = proCommand(spec, "evaluate [spec]", "Prove each criterion by a test, a command or a judgment");

  answerWith(command, context, NO_FLAGS, async (project, _, [typed]) => {
    const evaluation = await evaluateSpec(project, typed && fromRoot(project.root, typed));
    return { json: evaluation, text: evaluationText(evaluation), ok: evaluation.ok };
  });
};

const judgeFlags = z.object({
  verdict: requiredWord(["pass", "fail"]),
  reason: required("what was seen", text),
  by: optional("who judged it (default: git's user.name)", text),
});

const judge: Registrar = (spec, context) => {
  const command = proCommand(spec, "judge <criterion> [spec]", "Record a person's judgment of a manual criterion");

  answerWith(command, context, judgeFlags, ({ root }, flags, [criterion = "", typed]) => {
    const judged = readSpec(root, typed && fromRoot(root, typed));
    const judgment = recordJudgment(root, judged, { criterion, ...flags });
    return {
      json: judgment,
      text: `Recorded ${judgment.criterion}: ${flags.verdict}. Commit ${signoffsPath(judged)}.`,
    };
  });
};

const scaffoldFlags = z.object({
  criteria: optional("only these, such as AC-001,AC-002", list),
  runner: optionalWord(RUNNERS),
  workspace: optional("the workspace that gets the tests, where there are several", text),
  dir: optional("the folder for the file (default: beside the existing tests)", filePath),
});

const scaffold: Registrar = (spec, context) => {
  const command = proCommand(spec, "scaffold [spec]", "Write a failing test for each criterion that has none");

  answerWith(command, context, scaffoldFlags, (project, flags, [typed]) => {
    const dir = flags.dir && relativeTo(project.root, resolveIn(project.root, flags.dir));
    const result = scaffoldTests(project, typed && fromRoot(project.root, typed), { ...flags, dir });
    return { json: result, text: scaffoldText(result), ok: result.ok };
  });
};

const freezeFlags = z.object({
  override: option(
    "--override <reason>",
    "on Pro, freeze it although its ambiguity is above 0.2, and record why",
    z.optional(text),
  ),
});

/** Lite's command, with one more precondition. The package has this one on either track. */
export const overrideFreeze: Registrar = (program, context) => {
  const freeze = subcommand(subcommand(program, "spec"), "freeze");
  addFlags(freeze, context, freezeFlags.shape);

  setHandler(freeze, context, freezeFlags, (_, { override }, [typed]) => {
    const project = override ? proProject(context) : context.project();
    const result = freezeOnTrack(project, typed && fromRoot(project.root, typed), override);

    const note = result.override ? ` Its ambiguity of ${result.ambiguity} is overridden, and the reason recorded.` : "";
    return freezeAnswer(result, note);
  });
};

export const specCommands: Registrar = (program, context) => {
  const spec = subcommand(program, "spec");
  for (const register of [score, similarity, drift, evaluate, judge, scaffold]) register(spec, context);
};
