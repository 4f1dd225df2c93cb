import * as z from "zod/mini";
import { CLI } from "../../../project/paths.ts";
import { type Defect, listDefects } from "../../../project/record-files.ts";
import { counted } from "../../../project/text.ts";
import type { SpecFile } from "../../../runtime/specs/parse.ts";
import { findSpec, inspectSpec, listSpecFiles } from "../../../runtime/specs/read.ts";
import { createSpec, freezeSpec } from "../../../runtime/specs/versions.ts";
import { validate } from "../../../runtime/workflow/validate.ts";
import { type Answer, addCommand, answerWith, NO_FLAGS, toggle } from "../../command.ts";
import { table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { fromRoot } from "./arguments.ts";

/** `note` is a sentence more, for a spec that was frozen. */
export function freezeAnswer(result: SpecFile & { problems: Defect[] }, note = ""): Answer {
  const { path, topic, problems } = result;
  const ok = problems.length === 0;
  const frozen = `${path} is frozen.${note} A change is the next version: \`${CLI} spec new ${topic}\`.`;
  return { json: result, text: ok ? frozen : `${listDefects(problems)}\nNothing was frozen.`, ok };
}

const newFlags = z.object({ minimal: toggle("the short form, for a change of up to three files in one layer") });

export const specCommand: Registrar = (program, context) => {
  const spec = addCommand(program, GROUPS.workflow, "spec", "Write, freeze and list specs");

  const create = spec.command("new <topic>").description("Start a spec, or the next version of a frozen one");
  answerWith(create, context, newFlags, ({ root }, { minimal }, [topic = ""]) => {
    const created = createSpec(root, topic, minimal ? "minimal" : "full");

    const origin = created.from ? `, a copy of ${created.from}` : "";
    const next = `Fill it in, get the user's approval, then run \`${CLI} spec freeze ${created.topic}\`.`;
    return { json: created, text: `Created ${created.path}${origin}.\n${next}` };
  });

  const freeze = spec.command("freeze [spec]");
  freeze.description("Make a complete, approved spec immutable; name its topic or its path");
  answerWith(freeze, context, NO_FLAGS, ({ root }, _, [reference]) => {
    const file = findSpec(root, reference && fromRoot(root, reference));
    return freezeAnswer({ ...file, problems: freezeSpec(root, file.path) });
  });

  const list = spec.command("list").description("List every version of every spec");
  answerWith(list, context, NO_FLAGS, ({ root }) => {
    const specs = listSpecFiles(root).map((file) => {
      const { spec, frozen, defects: problems } = inspectSpec(root, file.path);
      const valid = problems.length === 0;
      return { ...file, frozen, valid, problems, form: spec?.form, goal: spec?.content.goal.summary };
    });

    const rows = specs.map(({ topic, version, frozen, problems: [problem], path }) => {
      return [topic, `v${version}`, frozen ? "frozen" : "draft", path, problem ? `not valid: ${problem.message}` : ""];
    });
    return { json: { specs }, text: table(rows) || "There are no specs yet." };
  });
};

export const validateCommand: Registrar = (program, context) => {
  const summary = "Check a spec, a plan or a task before handing it on";
  const command = addCommand(program, GROUPS.workflow, "validate <file>", summary);

  answerWith(command, context, NO_FLAGS, (project, _, [file = ""]) => {
    const result = validate(project, fromRoot(project.root, file));

    const problems = `${listDefects(result.problems)}\n${counted(result.problems.length, "problem")}.`;
    return { json: result, text: result.ok ? `${result.file} is a valid ${result.kind}.` : problems, ok: result.ok };
  });
};
