import { CLI } from "../../../project/paths.ts";
import { type Defect, listDefects } from "../../../project/record-files.ts";
import { counted } from "../../../project/text.ts";
import type { SpecFile } from "../../../runtime/specs/parse.ts";
import { findSpec, inspectSpec, listSpecFiles } from "../../../runtime/specs/read.ts";
import { createSpec, freezeSpec } from "../../../runtime/specs/versions.ts";
import { validate } from "../../../runtime/workflow/validate.ts";
import { JSON_FLAG, type JsonOption } from "../../options.ts";
import { answer, table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { fromRoot } from "./arguments.ts";

/** `note` is a sentence more, for a spec that was frozen. */
export function answerFreeze(options: JsonOption, result: SpecFile & { problems: Defect[] }, note = ""): void {
  const { path, topic, problems } = result;
  const ok = problems.length === 0;
  const frozen = `${path} is frozen.${note} A change is the next version: \`${CLI} spec new ${topic}\`.`;
  answer(options, { ok, ...result }, ok ? frozen : `${listDefects(problems)}\nNothing was frozen.`);
}

export const registerSpec: Registrar = (program, context) => {
  const spec = program.command("spec").description("Write, freeze and list specs").helpGroup(GROUPS.workflow);

  spec
    .command("new <topic>")
    .description("Start a spec, or the next version of a frozen one")
    .option("--minimal", "the short form, for a change of up to three files in one layer")
    .option(...JSON_FLAG)
    .action((topic: string, options: JsonOption & { minimal?: boolean }) => {
      const created = createSpec(context.project().root, topic, options.minimal ? "minimal" : "full");

      const origin = created.from ? `, a copy of ${created.from}` : "";
      const next = `Fill it in, get the user's approval, then run \`${CLI} spec freeze ${created.topic}\`.`;
      answer(options, { ok: true, ...created }, `Created ${created.path}${origin}.\n${next}`);
    });

  spec
    .command("freeze [spec]")
    .description("Make a complete, approved spec immutable; name its topic or its path")
    .option(...JSON_FLAG)
    .action((reference: string | undefined, options: JsonOption) => {
      const { root } = context.project();
      const file = findSpec(root, reference && fromRoot(root, reference));
      answerFreeze(options, { ...file, problems: freezeSpec(root, file.path) });
    });

  spec
    .command("list")
    .description("List every version of every spec")
    .option(...JSON_FLAG)
    .action((options: JsonOption) => {
      const { root } = context.project();
      const specs = listSpecFiles(root).map((file) => {
        const { spec, frozen, defects } = inspectSpec(root, file.path);
        return {
          ...file,
          frozen,
          valid: defects.length === 0,
          problems: defects,
          form: spec?.form,
          goal: spec?.content.goal.summary,
        };
      });

      const rows = specs.map(({ topic, version, frozen, problems: [problem], path }) => {
        return [
          topic,
          `v${version}`,
          frozen ? "frozen" : "draft",
          path,
          problem ? `not valid: ${problem.message}` : "",
        ];
      });
      answer(options, { ok: true, specs }, table(rows) || "There are no specs yet.");
    });
};

export const registerValidate: Registrar = (program, context) => {
  program
    .command("validate <file>")
    .description("Check a spec, a plan or a task before handing it on")
    .helpGroup(GROUPS.workflow)
    .option(...JSON_FLAG)
    .action((file: string, options: JsonOption) => {
      const project = context.project();
      const result = validate(project, fromRoot(project.root, file));

      const problems = `${listDefects(result.problems)}\n${counted(result.problems.length, "problem")}.`;
      answer(options, result, result.ok ? `${result.file} is a valid ${result.kind}.` : problems);
    });
};
