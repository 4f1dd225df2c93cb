import { existsSync } from "node:fs";
import path from "node:path";
import { PATHS } from "../../../project/paths.ts";
import { type OutputKeeper, runCommand } from "../../process/run.ts";
import { missingDependencies } from "./dependencies.ts";
import { type Failures, readFailures } from "./failures.ts";
import { trimmedOutput } from "./output.ts";
import type { ProofStep } from "./steps.ts";
import type { StepResult } from "./store.ts";

export interface StepOptions {
  timeoutMs: number;
  env?: NodeJS.ProcessEnv;
  /** Called for each output stream. What it returns gets all that is printed there, as it arrives and not redacted. */
  onStream?(): (text: string) => void;
}

export interface StepRun {
  result: StepResult;
  failures?: Failures;
}

export function skippedStep(step: ProofStep, reason: string): StepResult {
  return { ...step, status: "skip", durationMs: 0, output: reason };
}

export async function runStep(root: string, step: ProofStep, options: StepOptions): Promise<StepRun> {
  const { timeoutMs, env, onStream } = options;
  const cwd = path.resolve(root, step.workspace);
  const notRun = (status: StepResult["status"], output: string): StepRun => ({
    result: { ...step, status, durationMs: 0, output },
  });

  if (timeoutMs <= 0) return notRun("timeout", "No time was left to start it.");
  if (!existsSync(cwd)) return notRun("fail", `Its folder is gone. Correct it in ${PATHS.config}.`);

  const reader = readFailures(root);

  function keep(): OutputKeeper {
    const kept = trimmedOutput();
    const read = reader.stream();
    const listener = onStream?.();

    function add(text: string): void {
      kept.add(text);
      read(text);
      listener?.(text);
    }
    return { add, text: kept.text };
  }

  const started = Date.now();
  const run = await runCommand(step.command, { cwd, timeoutMs, env, keep });
  const durationMs = Date.now() - started;
  if (run.status === 0 && !run.timedOut) return { result: { ...step, status: "pass", durationMs } };

  const output = [run.stdout, run.stderr].filter((text) => text !== "").join("\n");
  if (run.timedOut) return { result: { ...step, status: "timeout", durationMs, output } };

  const missing = missingDependencies(root, step, run);
  if (missing !== undefined) return { result: skippedStep(step, missing) };
  return { result: { ...step, status: "fail", durationMs, output }, failures: reader.failures() };
}
