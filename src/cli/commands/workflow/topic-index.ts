import { counted } from "../../../project/text.ts";
import { updateIndex } from "../../../runtime/workflow/topic-index.ts";
import { JSON_FLAG, type JsonOption } from "../../options.ts";
import { answer } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";

export const registerIndex: Registrar = (program, context) => {
  program
    .command("index")
    .description("Write the index of topics, which points to specs, plans and the glossary")
    .helpGroup(GROUPS.workflow)
    .option("--check", "write nothing, and exit 1 if the index is out of date")
    .option(...JSON_FLAG)
    .action((options: JsonOption & { check?: boolean }) => {
      const index = updateIndex(context.project().root, { write: !options.check });

      const ok = !(options.check && index.changed);
      const state = ok ? `lists ${counted(index.topics.length, "topic")}` : "is out of date";
      answer(options, { ok, ...index }, `${index.path} ${state}. The glossary is ${index.glossary}.`);
    });
};
