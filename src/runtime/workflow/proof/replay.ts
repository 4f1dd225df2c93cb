import { existsSync, mkdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { ALL_READERS } from "../../../ecosystem/tasks/all-readers.ts";
import { createExpander } from "../../../ecosystem/tasks/follow.ts";
import { openTasks } from "../../../ecosystem/tasks/index.ts";
import { describeError, HarnessError } from "../../../project/errors.ts";
import { withScratchFolder } from "../../../project/files.ts";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { readText } from "../../../project/text.ts";
import type { Change } from "../../checkpoints/change.ts";
import { runStepReadingTests } from "../criteria/run.ts";
import { completeCopy, type ScratchCopy } from "./borrow.ts";
import { type Failures, newFailures } from "./failures.ts";
import { isLockfile } from "./projects.ts";
import { runStep, type StepRun } from "./run-step.ts";
import { isSameStep, type ProofStep, stepKey } from "./steps.ts";
import { readProof } from "./store.ts";
import { type FileHashes, hashFiles, snapshotOf } from "./tree.ts";

const FILE = `${PATHS.local}/replay.json`;

const CHANGES_PACKAGES =
  /\b((npm|pnpm|yarn|bun|pip3?|uv|poetry|pdm) (i|ci|install|add|sync|rebuild)|prisma generate|patch-package)\b/;

/** What failed in the last replay, by step, so that an agent's next try costs no other. A pass is null. */
const store = localStore(
  1,
  z.object({
    tree: z.string(),
    since: z.number(),
    steps: z.record(z.string(), z.nullable(z.object({ lines: z.array(z.string()), count: z.number() }))),
  }),
);

/** How a step that fails now did without the change. */
export interface Replayed {
  failedBefore?: boolean;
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

/** Runs a failed step on a copy of the checkout that lacks the change. The checkout itself is only read. */
export async function replay(root: string, { result, failures }: StepRun, options: ReplayOptions): Promise<Replayed> {
  const { name, workspace, command } = result;

  try {
    const before = await withScratchFolder((folder) =>
      failuresBefore(root, path.join(folder, path.basename(root)), { name, workspace, command }, options),
    );
    if (!before) return { failedBefore: false };
    if (!failures) return { notReplayed: "its failures could not be read" };

    const added = newFailures(before, failures);
    return added.length === 0 ? { failedBefore: true } : { failedBefore: false, newFailures: added };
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
): Promise<Failures | null> {
  const { change, now, timeLeft } = options;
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

  options.onReplay?.(step);
  const copy = completeCopy(root, scratch, change, Date.now() + timeLeft());
  const failures = await runInCopy(scratch, copy, step, options);

  store.write(root, FILE, { tree, since: change.since, steps: { ...steps, [key]: failures } });
  return failures;
}

async function runInCopy(
  scratch: string,
  copy: ScratchCopy,
  step: ProofStep,
  { timeLeft, readsTests }: ReplayOptions,
): Promise<Failures | null> {
  if (!existsSync(path.join(scratch, step.workspace))) return null;
  if (copy.hasLinks && changesPackages(scratch, step)) {
    throw new HarnessError("its command would change the installed packages");
  }

  const { result, failures } = await (readsTests ? runStepReadingTests : runStep)(scratch, step, {
    timeoutMs: timeLeft(),
    env: copy.env,
  });
  if (result.status === "pass") return null;
  if (failures) return failures;

  throw new HarnessError(
    result.status === "timeout"
      ? "the run without the change ran out of time"
      : "it does not run in a copy of the project",
  );
}

function changesPackages(root: string, { command, workspace }: ProofStep): boolean {
  const read = (file: string): string | undefined => readText(path.join(root, file));
  const hasFolder = (folder: string): boolean => existsSync(path.join(root, folder));
  const expander = createExpander(openTasks({ read, readers: ALL_READERS }), { read, hasFolder });

  const lines = [command, ...expander.expandLine(command, workspace).map(({ words }) => words.join(" "))];
  return lines.some((line) => CHANGES_PACKAGES.test(line));
}
