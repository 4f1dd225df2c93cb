import { nameOf } from "../../../ecosystem/paths.ts";
import { isRebuiltFile, isRebuiltFolder } from "../../../ecosystem/rebuilt.ts";
import type { Project } from "../../../project/config/index.ts";
import { DEFAULT_VERIFY_SECONDS } from "../../../project/config/workflow.ts";
import { someOf } from "../../../project/text.ts";
import type { Change } from "../../checkpoints/change.ts";
import { type ReadStepRun, runStepReadingTests, type TestRun } from "../criteria/run.ts";
import { addTestRuns } from "../criteria/store.ts";
import { noteDuration } from "./durations.ts";
import { type Replayed, replay } from "./replay.ts";
import { runStep, skippedStep } from "./run-step.ts";
import { isSameStep, type ProofStep, stepKey } from "./steps.ts";
import { listProofs, readProof, type StepResult, saveProof } from "./store.ts";
import { differingFiles, type FileHashes, takeSnapshot } from "./tree.ts";

const SHOWN_FILES = 5;

const REPORT =
  /^\.coverage|\.(out|lcov|trx|gcda|profraw)$|^(coverage|lcov|junit|clover|cobertura).*\.(xml|json|info|txt)$/i;
const TEST_FILE = /(test|spec).*\.(?!xml$|json$|html$|log$|txt$|pyc$)\w+$/i;

export interface ProveOptions {
  /** The steps whose single tests are to be read and stored, for criteria. */
  readsTests?(step: ProofStep): boolean;
  /** Run even what has already passed on this content. */
  force?: boolean;
  /** A limit on the whole run, for a hook. To make the most of it, tests go first and a new failure ends the run. */
  budgetMs?: number;
  /** A step that fails is run again without this change, to tell whether it failed before. */
  change?: Change;
  /** Gives a reason not to start a step that has `timeMs` to run. */
  skip?(step: ProofStep, timeMs: number): string | undefined;
  /** `position` counts from 1. */
  onStep?(step: ProofStep, position: number, total: number): void;
  onReplay?(step: ProofStep): void;
}

export interface StepOutcome extends StepResult, Replayed {
  /** The step had already passed on this content, and did not run again. */
  cached: boolean;
}

export interface Proving {
  tree: string;
  steps: StepOutcome[];
  /** Why this is not proof, whatever passed. */
  reason?: string;
}

/** Runs the steps, and stores their results for this content of the working tree. */
export async function prove(
  project: Project,
  required: readonly ProofStep[],
  options: ProveOptions & { before?: FileHashes; gatesPassed?: boolean },
): Promise<Proving> {
  const { root } = project;
  const before = options.before ?? takeSnapshot(root);
  const earlier = readProof(root, before.hash);
  const testRuns = new Map<string, TestRun>();
  const steps = await runSteps(project, required, options.force ? [] : (earlier?.steps ?? []), before, {
    ...options,
    testRuns,
  });

  const after = steps.every(({ cached }) => cached) ? before : takeSnapshot(root);
  const knownOutputs = new Set(listProofs(root)[0]?.outputs.filter((file) => before.files.has(file)));
  const written = differingFiles(before, after).filter((file) => !knownOutputs.has(file));
  const added = written.filter((file) => !before.files.has(file));
  const unsettled = written.filter((file) => before.files.has(file) || !looksLikeOutput(file));

  // A file that appeared during the run may be source that the run never saw, so this run is no proof. It is noted as
  // output, unless it is named like a test, so that the next run may write it again.
  const outputs = [...knownOutputs, ...added.filter((file) => looksLikeOutput(file) || !TEST_FILE.test(nameOf(file)))];
  if (unsettled.length > 0) {
    if (added.length > 0) saveProof(root, { steps: [], ...readProof(root, after.hash), tree: after.hash, outputs });
    return { tree: after.hash, steps, reason: changedMeanwhile(unsettled) };
  }

  const results = steps.map(({ cached, oldFailures, newFailures, notReplayed, ...result }) => result);
  const kept = earlier?.steps.filter((result) => !steps.some((step) => isSameStep(step, result))) ?? [];
  const gatesPassed = options.gatesPassed ?? earlier?.gatesPassed;

  saveProof(root, { tree: after.hash, gatesPassed, steps: [...kept, ...results], outputs });
  addTestRuns(root, after.hash, testRuns);
  return { tree: after.hash, steps };
}

async function runSteps(
  { root, config }: Project,
  required: readonly ProofStep[],
  earlier: readonly StepResult[],
  now: FileHashes,
  options: ProveOptions & { testRuns: Map<string, TestRun> },
): Promise<StepOutcome[]> {
  const { budgetMs, change, onReplay } = options;
  const deadline = Date.now() + (budgetMs ?? Number.POSITIVE_INFINITY);
  const limitMs = (config.verifyTimeoutSeconds ?? DEFAULT_VERIFY_SECONDS) * 1000;
  const timeLeft = (): number => Math.min(limitMs, deadline - Date.now());

  async function outcomeOf(step: ProofStep, position: number): Promise<StepOutcome> {
    const reason = options.skip?.(step, timeLeft());
    if (reason !== undefined) return { ...skippedStep(step, reason), cached: false };

    options.onStep?.(step, position, required.length);
    const readsTests = options.readsTests?.(step);
    const run: ReadStepRun = await (readsTests ? runStepReadingTests : runStep)(root, step, { timeoutMs: timeLeft() });
    if (run.tests) options.testRuns.set(stepKey(step), run.tests);
    noteDuration(root, run.result);

    const replayed =
      change &&
      run.result.status === "fail" &&
      (await replay(root, run, { change, now, timeLeft, onReplay, readsTests }));
    return { ...run.result, ...replayed, cached: false };
  }

  const hurried = budgetMs !== undefined;
  const first = required.filter(({ name }) => hurried && name === "test");
  const passed = earlier.filter(({ status }) => status === "pass");
  const steps: StepOutcome[] = [];

  for (const step of new Set([...first, ...required])) {
    const known = [...steps, ...passed].find((result) => isSameStep(result, step));
    const outcome = known ? { ...known, name: step.name, cached: true } : await outcomeOf(step, steps.length + 1);

    steps.push(outcome);
    if (hurried && outcome.status === "fail" && !outcome.failedBefore) break;
  }
  return steps;
}

function looksLikeOutput(file: string): boolean {
  const name = nameOf(file);
  const isRebuilt = isRebuiltFile(name) || file.split("/").slice(0, -1).some(isRebuiltFolder);
  return REPORT.test(name) || (isRebuilt && !TEST_FILE.test(name));
}

function changedMeanwhile(files: readonly string[]): string {
  return `${someOf(files, SHOWN_FILES)} changed while the commands ran, so this is not proof. Run it again; if a command writes them each time, have git ignore them.`;
}
