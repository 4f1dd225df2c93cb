import { InvalidArgumentError } from "commander";
import { FROM_LEVEL } from "../../../project/config/answers.ts";
import { cancelLoop, type Loop, readLoop, startLoop } from "../../../runtime/workflow/loop.ts";
import { JSON_FLAG, type JsonOption } from "../../options.ts";
import { answer } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { namedTask } from "./arguments.ts";

/** Claude Code and Copilot let an agent go after eight refusals in a row. */
const DEFAULT_ITERATIONS = 8;
const MAX_ITERATIONS = 100;

const STATES: Record<Loop["status"], string> = {
  active: "The loop is running, and ends when verify passes",
  passed: "The last loop ended because verify passed",
  limit: "The last loop reached its limit with verify still failing",
  cancelled: "The last loop was cancelled",
};

function iterations(typed: string): number {
  const count = Number(typed);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_ITERATIONS) return count;

  throw new InvalidArgumentError(`Use a whole number from 1 to ${MAX_ITERATIONS}.`);
}

function answerLoop(options: JsonOption, loop: Loop | undefined, remark?: string): void {
  const lines = [
    loop
      ? `${STATES[loop.status]} (${loop.iteration} of ${loop.maxIterations} iterations used).`
      : "No loop is running.",
    loop?.goal && `Goal: ${loop.goal}`,
    loop?.failed.length && `Failing: ${loop.failed.join(", ")}`,
    remark,
  ];
  answer(
    options,
    { ok: true, active: loop?.status === "active", ...loop, version: undefined },
    lines.filter(Boolean).join("\n"),
  );
}

export const registerLoop: Registrar = (program, context) => {
  const loop = program
    .command("loop")
    .description("Keep an agent working until verify passes")
    .helpGroup(GROUPS.workflow);

  loop
    .command("start [goal]")
    .description("Have the stop hook send the agent back while verify fails")
    .option("--task <id>", "verify as this task's lane requires")
    .option("--max-iterations <count>", "how often to send it back", iterations, DEFAULT_ITERATIONS)
    .option(...JSON_FLAG)
    .action((goal: string | undefined, options: JsonOption & { task?: string; maxIterations: number }) => {
      const project = context.project();
      const task = options.task === undefined ? undefined : namedTask(project.root, options.task);
      const remark =
        project.config.level < FROM_LEVEL.agentHooks
          ? "Agent hooks come with level 4. Until then nothing enforces it."
          : undefined;

      answerLoop(options, startLoop(project, { goal, task, maxIterations: options.maxIterations }), remark);
    });

  loop
    .command("status")
    .description("Show the running loop, or how the last one ended")
    .option(...JSON_FLAG)
    .action((options: JsonOption) => {
      answerLoop(options, readLoop(context.project().root));
    });

  loop
    .command("cancel")
    .description("End the running loop")
    .option(...JSON_FLAG)
    .action((options: JsonOption) => {
      answerLoop(options, cancelLoop(context.project()));
    });
};
