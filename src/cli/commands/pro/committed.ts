import type { Command } from "commander";
import * as z from "zod/mini";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { addDecision } from "../../../runtime/records/committed/decisions.ts";
import { addRecord, BACKLOG, STORIES, updateRecord } from "../../../runtime/records/committed/folders.ts";
import { linkTasks, readStories } from "../../../runtime/records/committed/stories.ts";
import type { Verifiable } from "../../../runtime/records/committed/verification.ts";
import { runVerification } from "../../../runtime/records/committed/verification.ts";
import { defaultWord, identifier, optional, text } from "../../../runtime/records/fields.ts";
import { findById } from "../../../runtime/records/ids.ts";
import { backlogSchema, decisionSchema, storySchema } from "../../../runtime/records/schemas.ts";
import { readDecisions } from "../../../runtime/workflow/decisions.ts";
import { type Answer, answerWith, NO_FLAGS } from "../../command.ts";
import type { CommandContext, Registrar } from "../../program.ts";
import { fromRoot } from "../workflow/arguments.ts";
import { changesTo, proCommand } from "./command.ts";
import { addView } from "./query.ts";
import { recorded } from "./tables.ts";

const idFlag = { id: optional("your own id; by default one that no other branch will have", identifier) };

/** Having nothing to run is not a pass. */
async function verify(project: Project, records: readonly Verifiable[], noun: string): Promise<Answer> {
  if (records.every((record) => record.verify === undefined)) {
    throw new HarnessError("there is no verify command to run", { remedy: `Give a ${noun} one as its \`verify\`.` });
  }

  const results = [];
  for (const record of records) results.push(await runVerification(project, record));

  const ok = results.every(({ status }) => status !== "fail");
  const indented = (output?: string): string => output?.replace(/^|\n/g, "\n      ") ?? "";
  const lines = results.map(({ id, status, output }) => `${status}  ${id}${indented(output)}`);
  return { json: { ok, results }, text: lines.join("\n"), ok };
}

function addVerifyCommands(parent: Command, context: CommandContext, read: (root: string) => Verifiable[]): void {
  const noun = parent.name();

  const one = parent.command("verify <id>").description(`Run a ${noun}'s verify command`);
  answerWith(one, context, NO_FLAGS, (project, _, [id = ""]) =>
    verify(project, [findById(read(project.root), id, noun)], noun),
  );

  const all = parent.command("verify-all").description(`Run the verify command of each ${noun} that is in force`);
  answerWith(all, context, NO_FLAGS, (project) => {
    const records: (Verifiable & { status?: string })[] = read(project.root);
    const inForce = records.filter(({ status = "" }) => !/^(retired|superseded|deprecated|rejected)/.test(status));
    return verify(project, inForce, noun);
  });
}

export const storyCommand: Registrar = (program, context) => {
  const story = proCommand(program, "story", "Add, update and verify the team's stories");

  const add = story.command("add").description("Write a story");
  answerWith(add, context, z.extend(storySchema, idFlag), ({ root }, { id, ...fields }) => {
    return recorded(addRecord(root, STORIES, fields, id));
  });

  const update = story.command("update <id>").description("Change a story's fields");
  answerWith(update, context, changesTo(storySchema), ({ root }, changes, [id = ""]) => {
    if (Object.keys(changes).length === 0) {
      throw new HarnessError("there is nothing to change", { remedy: "Name a field, such as --status retired." });
    }

    return recorded(updateRecord(root, STORIES, id, changes));
  });

  const link = story.command("link <id> <tasks...>").description("Make tasks part of a story, which they then move on");
  answerWith(link, context, NO_FLAGS, ({ root }, _, [id = "", ...tasks]) => {
    const references = tasks.map((task) => fromRoot(root, task));
    const linked = linkTasks(root, id, references);
    return { json: linked, text: `${linked.id} has the tasks ${linked.tasks.join(", ")}.` };
  });

  addView(story.command("list"), context, "matrix");
  addVerifyCommands(story, context, readStories);
};

export const decisionCommand: Registrar = (program, context) => {
  const decision = proCommand(program, "decision", "Add and verify decision records");

  const add = decision.command("add").description("Write a decision record");
  answerWith(add, context, z.extend(decisionSchema, idFlag), ({ root }, { id, ...fields }) =>
    recorded(addDecision(root, fields, id)),
  );

  addView(decision.command("list"), context, "decisions");
  addVerifyCommands(decision, context, readDecisions);
};

export const backlogCommand: Registrar = (program, context) => {
  const backlog = proCommand(program, "backlog", "Keep improvements to the harness, with their predicted effect");

  const add = backlog.command("add").description("Write a backlog item");
  answerWith(add, context, z.extend(backlogSchema, idFlag), ({ root }, { id, ...fields }) => {
    return recorded(addRecord(root, BACKLOG, fields, id));
  });

  addView(backlog.command("list"), context, "backlog");

  const closing = z.object({
    status: defaultWord(["implemented", "rejected"], "implemented"),
    outcome: optional("the effect it had", text),
  });
  const close = backlog.command("close <id>").description("Close an item, and say what came of it");
  answerWith(close, context, closing, ({ root }, changes, [id = ""]) => {
    return recorded(updateRecord(root, BACKLOG, id, { ...changes, closed: new Date().toISOString() }));
  });
};
