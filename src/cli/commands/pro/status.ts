import { CLI } from "../../../project/paths.ts";
import type { SpecsStatus, TopicStatus } from "../../../runtime/pro/specs/status.ts";
import { readStatus } from "../../../runtime/pro/specs/status.ts";
import { answerWith, NO_FLAGS } from "../../command.ts";
import { table } from "../../output.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";

function topicText({ topic, phase, next, ambiguity, override, spec, tasks, evaluation }: TopicStatus): string {
  const state = spec && `${spec.path}, ${spec.frozen ? "frozen" : "draft"}${spec.valid ? "" : ", not valid"}`;
  const rows = [
    ["  ambiguity", `${ambiguity ?? "no interview"}${override ? `, overridden: ${override}` : ""}`],
    ["  spec", state ?? "none"],
    ["  tasks", tasks.total === 0 ? "none" : `${tasks.done} of ${tasks.total} done`],
    ["  evaluation", evaluation],
    ...(next ? [["  next", next]] : []),
  ];
  return `${topic}: ${phase}\n${table(rows)}`;
}

function statusText({ topics, openTasks, loop }: SpecsStatus): string {
  const tasks = table(openTasks.map(({ id, status, lane, title }) => [`  ${id}`, status, lane, title]));
  const blocks = [
    ...topics.map(topicText),
    tasks && `Open tasks:\n${tasks}`,
    loop && `A loop is running: ${loop.iteration} of ${loop.maxIterations}.`,
  ];
  return blocks.filter(Boolean).join("\n\n") || `No work is recorded yet. Start with \`${CLI} interview <topic>\`.`;
}

export const statusCommand: Registrar = (program, context) => {
  const command = proCommand(program, "status", "Show where each topic stands, and what comes next");

  answerWith(command, context, NO_FLAGS, ({ root }) => {
    const status = readStatus(root);
    return { json: status, text: statusText(status) };
  });
};
