import * as z from "zod/mini";
import { appendEventOrFail } from "../../../project/event-log.ts";
import { readDigest } from "../../../runtime/records/digest.ts";
import { addEntry } from "../../../runtime/records/entries.ts";
import { findById } from "../../../runtime/records/ids.ts";
import { learningMentions, rateLearnings } from "../../../runtime/records/learnings.ts";
import { intakeSchema, interventionSchema, learningSchema, toolSchema } from "../../../runtime/records/schemas.ts";
import { checkTools, registerTool, removeTool } from "../../../runtime/records/tools.ts";
import { readTraces } from "../../../runtime/records/traces/history.ts";
import { answerWith, NO_FLAGS, toggle } from "../../command.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";
import { addView } from "./query.ts";
import { recorded, tabulate } from "./tables.ts";

export const intakeCommand: Registrar = (program, context) => {
  const intake = proCommand(program, "intake", "Record a request and its lane");
  answerWith(intake, context, intakeSchema, ({ root }, fields) => recorded(addEntry(root, "intake", fields)));
};

export const interventionCommand: Registrar = (program, context) => {
  const intervention = proCommand(program, "intervention", "Record that someone had to step in");

  const add = intervention.command("add").description("Record a correction, override, escalation or approval");
  answerWith(add, context, interventionSchema, (project, fields) => {
    const trace = fields.trace && findById(readTraces(project).traces, fields.trace, "trace").id;
    return recorded(addEntry(project.root, "intervention", { ...fields, trace }));
  });

  addView(intervention.command("list"), context, "interventions");
};

export const toolCommand: Registrar = (program, context) => {
  const tool = proCommand(program, "tool", "Register the tools that agents may use here, and check for them");

  const flags = z.extend(toolSchema, { force: toggle("register a program that is not installed") });
  const register = tool.command("register").description("Register a tool");
  answerWith(register, context, flags, ({ root }, { force, ...fields }) => ({
    json: registerTool(root, fields, { force }),
    text: `Registered ${fields.name}.`,
  }));

  addView(tool.command("list"), context, "tools");

  const check = tool.command("check [name]").description("See which tools are there, without running any");
  answerWith(check, context, NO_FLAGS, async ({ root }, _, [name]) =>
    tabulate({ rows: await checkTools(root, name), columns: ["name", "kind", "status"] }),
  );

  const remove = tool.command("remove <name>").description("Forget a tool");
  answerWith(remove, context, NO_FLAGS, ({ root }, _, [name = ""]) => {
    const removed = removeTool(root, name);
    return { json: removed, text: `Removed ${removed.name}.` };
  });
};

export const learnCommand: Registrar = (program, context) => {
  const learn = proCommand(program, "learn", "Keep what a session learned for the next ones");

  const add = learn.command("add").description("Record a learning");
  answerWith(add, context, learningSchema, ({ root }, learning) => {
    appendEventOrFail(root, "learning", learning);
    return { json: learning, text: `Recorded ${learning.key}.` };
  });

  const list = learn.command("list [words...]").description("Show the learnings, or those with these words");
  answerWith(list, context, NO_FLAGS, ({ root }, _, words) => {
    const found = Object.values(readDigest(root).learnings).filter((each) => learningMentions(each, words.join(" ")));
    return tabulate({ rows: rateLearnings(found), columns: ["type", "key", "confidence", "source", "insight"] });
  });
};
