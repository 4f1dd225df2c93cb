import * as z from "zod/mini";
import type { Project } from "../../project/config/index.ts";
import { HarnessError } from "../../project/errors.ts";
import { appendEvent } from "../../project/event-log.ts";
import { localStore } from "../../project/local-store.ts";
import { CLI, PATHS } from "../../project/paths.ts";
import { sessionThatRan } from "../checkpoints/sessions.ts";
import { openStore } from "../checkpoints/store.ts";
import type { Task } from "../task-files/parse.ts";
import { NO_COMMANDS, requirementOf } from "./proof/steps.ts";
import { failedNames, type Verification } from "./proof/verify.ts";

const LOOP_FILE = `${PATHS.local}/loop.json`;

/** A command's checkpoint is taken before a person is asked to approve the command. */
const APPROVAL_MS = 10 * 60 * 1000;

const loopSchema = z.object({
  status: z.enum(["active", "passed", "limit", "cancelled"]),
  goal: z.optional(z.string()),
  task: z.optional(z.string()),
  /** How often the agent has been sent back. */
  iteration: z.int(),
  maxIterations: z.int(),
  startedAt: z.string(),
  /** The session that started the loop. If a person did, it is the first session that stops with changes. */
  session: z.optional(z.string()),
  /** The steps that failed last. */
  failed: z.array(z.string()),
});
const store = localStore(1, loopSchema);

export type Loop = z.output<typeof loopSchema>;

/** The running loop, or the last one. A damaged file is no loop, so that it cannot hold an agent for ever. */
export function readLoop(root: string): Loop | undefined {
  return store.read(root, LOOP_FILE);
}

export function startLoop(project: Project, options: { goal?: string; task?: Task; maxIterations: number }): Loop {
  const last = readLoop(project.root);
  if (last?.status === "active") {
    throw new HarnessError("a loop is already running", { remedy: `Let it finish, or run \`${CLI} loop cancel\`.` });
  }
  if (requirementOf(project, options.task).unprovable) {
    throw new HarnessError("verify could never pass", { remedy: NO_COMMANDS });
  }

  const since = Math.max(Date.now() - APPROVAL_MS, last ? Date.parse(last.startedAt) : 0);
  return save(project, {
    status: "active",
    goal: options.goal,
    task: options.task?.id,
    iteration: 0,
    maxIterations: options.maxIterations,
    startedAt: new Date().toISOString(),
    session: sessionThatRan(openStore(project.root), ["loop start"], since),
    failed: [],
  });
}

/** Undefined when none was running. */
export function cancelLoop(project: Project): Loop | undefined {
  const loop = readLoop(project.root);
  return loop?.status === "active" ? save(project, { ...loop, status: "cancelled" }) : undefined;
}

/** Counts one attempt to stop. Only the verification ends a loop early: nothing the agent says is read. */
export function advanceLoop(project: Project, loop: Loop, session: string, verification: Verification): Loop {
  const next = { ...loop, session, failed: failedNames(verification) };

  if (verification.ok) return save(project, { ...next, status: "passed" });
  if (loop.iteration >= loop.maxIterations) return save(project, { ...next, status: "limit" });
  return save(project, { ...next, iteration: loop.iteration + 1 });
}

function save({ root, config }: Project, loop: Loop): Loop {
  store.write(root, LOOP_FILE, loop);

  const { status, task, iteration, failed, startedAt } = loop;
  if (config.track === "pro" && status !== "active") {
    const durationMs = Date.now() - Date.parse(startedAt);
    appendEvent(root, "loop", { ok: status === "passed", status, task, iterations: iteration, durationMs, failed });
  }
  return loop;
}
