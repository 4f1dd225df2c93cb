import * as z from "zod/mini";
import { FROM_LEVEL } from "../../../project/config/answers.ts";
import { cancelLoop, type Loop, readLoop, startLoop } from "../../../runtime/workflow/loop.ts";
import { type Answer, addCommand, answerWith, NO_FLAGS, option, textOption } from "../../command.ts";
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

const isInRange = (count: number): boolean => Number.isInteger(count) && count >= 1 && count <= MAX_ITERATIONS;
const iterations = z.coerce.number().check(z.refine(isInRange, `must be a whole number from 1 to ${MAX_ITERATIONS}`));

const startFlags = z.object({
  task: textOption("--task <id>", "verify as this task's lane requires"),
  maxIterations: option(
    "--max-iterations <count>",
    `how often to send it back (default: ${DEFAULT_ITERATIONS})`,
    z.prefault(iterations, DEFAULT_ITERATIONS),
  ),
});

function loopAnswer(loop: Loop | undefined, remark?: string): Answer {
  const lines = [
    loop
      ? `${STATES[loop.status]} (${loop.iteration} of ${loop.maxIterations} iterations used).`
      : "No loop is running.",
    loop?.goal && `Goal: ${loop.goal}`,
    loop?.failed.length && `Failing: ${loop.failed.join(", ")}`,
    remark,
  ];
  const json = { active: loop?.status === "active", ...loop };
  return { json, text: lines.filter(Boolean).join("\n") };
}

export const loopCommand: Registrar = (program, context) => {
  const loop = addCommand(program, GROUPS.workflow, "loop", "Keep an agent working until verify passes");

  const start = loop.command("start [goal]").description("Have the stop hook send the agent back while verify fails");
  answerWith(start, context, startFlags, (project, flags, [goal]) => {
    const task = flags.task === undefined ? undefined : namedTask(project.root, flags.task);
    const remark =
      project.config.level < FROM_LEVEL.agentHooks
        ? "Agent hooks come with level 4. Until then nothing enforces it."
        : undefined;

    return loopAnswer(startLoop(project, { goal, task, maxIterations: flags.maxIterations }), remark);
  });

  const status = loop.command("status").description("Show the running loop, or how the last one ended");
  answerWith(status, context, NO_FLAGS, ({ root }) => loopAnswer(readLoop(root)));

  const cancel = loop.command("cancel").description("End the running loop");
  answerWith(cancel, context, NO_FLAGS, (project) => loopAnswer(cancelLoop(project)));
};
