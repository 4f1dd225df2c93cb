import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { tasksOnDisk } from "../../../ecosystem/tasks/on-disk.ts";
import { without } from "../../../project/collections.ts";
import { describeError, HarnessError } from "../../../project/errors.ts";
import { withScratchFolder } from "../../../project/files.ts";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { writtenPart } from "../../checkpoints/brought-in.ts";
import type { Change } from "../../checkpoints/change.ts";
import { runStepReadingTests } from "../criteria/run.ts";
import { completeCopy, removeInBackground } from "./borrow.ts";
import { newFailures } from "./failures.ts";
import { isLockfile } from "./projects.ts";
import { runStep, type StepRun } from "./run-step.ts";
import { isSameStep, type ProofStep, stepKey } from "./steps.ts";
import { readProof } from "./store.ts";
import { failuresToTheEnd } from "./to-the-end.ts";
import { type FileHashes, hashFiles, snapshotOf } from "./tree.ts";

const FILE = `${PATHS.local}/replay.json`;

/** Python's environment may lie outside the project, and such a command would point it at the copy. */
const INSTALLS_PYTHON_PACKAGES = /\b(pip3?|uv|poetry|pdm|pipenv) (install|add|sync)\b/;

/** `isWhole` says that they include those after the first failure, at which the step itself stops. */
const earlierFailures = z.object({ lines: z.array(z.string()), count: z.number(), isWhole: z.boolean() });
type EarlierFailures = z.output<typeof earlierFailures>;

/** What failed in the last replay, by step, so that an agent's next try costs no other. A pass is null. */
const store = localStore(
  1,
  z.object({ tree: z.string(), since: z.number(), steps: z.record(z.string(), z.nullable(earlierFailures)) }),
);

/** How a step that fails now did without the change. */
export interface Replayed {
  failedBefore?: boolean;
  /** Where nothing new fails: what does. */
  oldFailures?: string[];
  /** Where it failed before as well: what fails only now. */
  newFailures?: string[];
  /** Why old failures could not be told from new. */
  notReplayed?: string;
}

export interface ReplayOptions {
  change: Change;
  now: FileHashes;
  /** The time that a step may take if it starts now. */
  timeLeft(): number;
  onReplay?(step: ProofStep): void;
  /** The failed run had its runner report each test, which changes what it prints. So the replay has to as well. */
  readsTests?: boolean;
}

/** Runs a failed step on a copy of the checkout that lacks the change. */
export async function replay(root: string, { result, failures }: StepRun, options: ReplayOptions): Promise<Replayed> {
  const step = { name: result.name, workspace: result.workspace, command: result.command };

  try {
    const before = await withScratchFolder(
      (folder) => failuresBefore(root, path.join(folder, path.basename(root)), step, options),
      removeInBackground,
    );
    if (!before) return { failedBefore: false };
    if (!failures) return { notReplayed: "its failures could not be read" };

    let added = newFailures(before, failures);
    if (added.length === 0 && before.isWhole) {
      added = newFailures(before, (await failuresToTheEnd(root, step, options.timeLeft)) ?? failures);
    }
    if (added.length > 0) return { failedBefore: false, newFailures: added };
    return { failedBefore: true, oldFailures: [...new Set(failures.lines)] };
  } catch (error) {
    return { notReplayed: describeError(error) };
  }
}

/** Null for a step that passed. */
async function failuresBefore(
  root: string,
  scratch: string,
  step: ProofStep,
  options: ReplayOptions,
): Promise<EarlierFailures | null> {
  const { now, timeLeft } = options;
  const change = writtenPart(root, options.change);
  mkdirSync(scratch);
  await change.writeBefore(scratch, change.files);

  const changed = new Set(change.files);
  const others = [...now.files].filter(([file]) => !changed.has(file));
  const tree = snapshotOf(new Map([...others, ...hashFiles(scratch, change.files)])).hash;
  if (readProof(root, tree)?.steps.some((each) => isSameStep(each, step) && each.status === "pass")) return null;

  const stored = store.read(root, FILE);
  const steps = stored?.tree === tree && stored.since === change.since ? stored.steps : {};
  const key = `${stepKey(step)}${options.readsTests ? ", by test" : ""}`;
  const known = steps[key];
  if (known !== undefined) return known;

  const lockfile = change.files.find(isLockfile);
  if (lockfile) throw new HarnessError(`${lockfile} changed, and the earlier dependencies are not at hand`);
  if (installsPythonPackages(root, step)) throw new HarnessError("its command would change the installed packages");

  options.onReplay?.(step);
  const env = completeCopy(root, scratch, change, Date.now() + timeLeft());
  const failures = await runInCopy(scratch, env, step, options);

  store.write(root, FILE, { tree, since: change.since, steps: { ...steps, [key]: failures } });
  return failures;
}

async function runInCopy(
  scratch: string,
  env: NodeJS.ProcessEnv,
  step: ProofStep,
  { timeLeft, readsTests }: ReplayOptions,
): Promise<EarlierFailures | null> {
  if (!existsSync(path.join(scratch, step.workspace))) return null;

  const run = readsTests ? runStepReadingTests : runStep;
  const { result, failures } = await run(scratch, step, { timeoutMs: timeLeft(), env });
  if (result.status === "pass") return null;
  if (result.status === "timeout") throw new HarnessError("the run without the change ran out of time");
  if (!failures) throw new HarnessError("it does not run in a copy of the project");

  const all = await failuresToTheEnd(scratch, step, timeLeft, env);
  if (!all) return { ...failures, isWhole: false };

  const lines = [...failures.lines, ...without(all.lines, failures.lines, (line) => line)];
  return { lines, count: Math.max(failures.count, all.count), isWhole: true };
}

function installsPythonPackages(root: string, { command, workspace }: ProofStep): boolean {
  const programs = tasksOnDisk(root).expander.expandLine(command, workspace);
  return [command, ...programs.map(({ words }) => words.join(" "))].some((line) => INSTALLS_PYTHON_PACKAGES.test(line));
}
