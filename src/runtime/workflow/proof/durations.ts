import * as z from "zod/mini";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { type ProofStep, stepKey } from "./steps.ts";
import type { StepResult } from "./store.ts";

const FILE = `${PATHS.local}/durations.json`;

/** A first build or a busy machine may have caused a timeout, so the step is tried again: soon at first, then daily. */
const FIRST_PAUSE_MS = 10 * 60 * 1000;
const LATER_PAUSE_MS = 24 * 60 * 60 * 1000;

/** A step that was cut off is worth another start only with this many times the time that it had. */
const RETRY_FACTOR = 1.25;

const duration = z.object({ ms: z.number(), finished: z.boolean(), at: z.number(), again: z.optional(z.boolean()) });
const store = localStore(1, z.object({ steps: z.record(z.string(), duration) }));

/** How long a step took when it last ran here. `again` says that the run before it did not finish either. */
type Duration = z.output<typeof duration>;

function lastDuration(root: string, step: ProofStep): Duration | undefined {
  const last = store.read(root, FILE)?.steps[stepKey(step)];
  const pauseMs = last?.again ? LATER_PAUSE_MS : FIRST_PAUSE_MS;
  return last && (last.finished || Date.now() - last.at < pauseMs) ? last : undefined;
}

/** A timeout shows only that the step needs more than it had, and the steps before it may have left it little. */
export function isTooSlow(root: string, step: ProofStep, timeMs: number): boolean {
  const last = lastDuration(root, step);
  return last !== undefined && last.ms * (last.finished ? 1 : RETRY_FACTOR) > timeMs;
}

/** A step that ran for over twice its usual time and did not end is stuck, and not just slow. */
export function isStuck(root: string, result: StepResult): boolean {
  const last = lastDuration(root, result);
  return result.status === "timeout" && last?.finished === true && result.durationMs > 2 * last.ms;
}

/** A failure may end a run early, so only a pass shows that a step is quicker than was thought. */
export function noteDuration(root: string, result: StepResult): void {
  const { status, durationMs: ms } = result;
  const endedEarly = status === "fail" && ms < (lastDuration(root, result)?.ms ?? Number.POSITIVE_INFINITY);
  if (ms === 0 || endedEarly || isStuck(root, result)) return;

  const steps = store.read(root, FILE)?.steps ?? {};
  const key = stepKey(result);
  const finished = status !== "timeout";
  const again = !finished && steps[key]?.finished === false;
  store.write(root, FILE, { steps: { ...steps, [key]: { ms, finished, at: Date.now(), again } } });
}
