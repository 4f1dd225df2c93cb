import { folderOf, joinPath } from "../../ecosystem/paths.ts";
import type { Project } from "../../project/config/index.ts";
import { CLI } from "../../project/paths.ts";
import { shorten, someOf } from "../../project/text.ts";
import type { Change } from "../checkpoints/change.ts";
import type { StopVerdict } from "../hooks/extension.ts";
import { isStuck, isTooSlow } from "./proof/durations.ts";
import { reasonForGivingUp } from "./proof/give-up.ts";
import { innermost } from "./proof/projects.ts";
import { type ProveOptions, prove, type StepOutcome } from "./proof/prove.ts";
import { describeFailures, describeSkipped, stepLabel } from "./proof/report.ts";
import { type ProofStep, stepsFor } from "./proof/steps.ts";
import { isCode } from "./proof/tree.ts";

const CAUSE_LENGTH = 300;
const TOO_SLOW = "It takes longer than a hook may.";

const WAY_OUT =
  "Fix the cause. If you cannot, or the tests are meant to fail for now, say so, and the user will be told: " +
  `\`${CLI} verify --give-up "<why>"\`.`;

/** How a hook runs commands: never `build`, and nothing that is known not to end in time. */
export function withinHook({ root, config }: Project, deadline: number): ProveOptions {
  function skip(step: ProofStep, timeMs: number): string | undefined {
    if (step.name === "build") return "No hook runs a build.";
    if (config.hooks?.stopTests === false) return "`hooks.stopTests` is off.";

    return isTooSlow(root, step, timeMs) ? TOO_SLOW : undefined;
  }

  return { budgetMs: deadline - Date.now(), skip };
}

/** Runs the tests that a change can affect. `excuse` is the agent's own word that the work is not finished. */
export async function judgeTests(
  project: Project,
  change: Change,
  deadline: number,
  excuse?: string,
): Promise<StopVerdict[]> {
  const { root, config } = project;
  const code = change.files.filter(isCode);
  if (code.length === 0 || config.hooks?.stopTests === false) return [];

  const tests = testsFor(project, code);
  if (tests.length === 0) return [];

  const { tree, steps, reason } = await prove(project, tests, { ...withinHook(project, deadline), change });
  const broken = steps.filter((step) => (step.status === "fail" && !step.failedBefore) || isStuck(root, step));
  const verdicts = steps.filter((step) => !broken.includes(step)).flatMap(noticeOf);

  if (broken.length === 0)
    return reason === undefined ? verdicts : [...verdicts, { notice: `Not verified. ${reason}`, unchecked: true }];

  const failures = describeFailures({ tree, steps: broken });
  const why = excuse ?? reasonForGivingUp(root, tree);
  if (why === undefined)
    return [...verdicts, { reason: `The tests fail after your changes.\n\n${failures}`, advice: WAY_OUT }];
  return [...verdicts, { notice: `Not verified. The agent stopped with failing tests, and said: ${why}\n${failures}` }];
}

/** Time may run out, so the workspaces that hold the files come before those that only depend on them. */
function testsFor(project: Project, files: readonly string[]): ProofStep[] {
  const tests = stepsFor(project, files).filter(({ name }) => name === "test");
  const folders = tests.map(({ workspace }) => joinPath(workspace));
  const owners = new Set(files.map((file) => innermost(folders, folderOf(file))));

  const isOwner = ({ workspace }: ProofStep): boolean => owners.has(joinPath(workspace));
  return [...tests.filter(isOwner), ...tests.filter((step) => !isOwner(step))];
}

export function noticeOf(step: StepOutcome): StopVerdict[] {
  if (step.status === "pass") return [];
  if (step.failedBefore) {
    const cause = shorten(someOf(step.oldFailures ?? []), CAUSE_LENGTH);
    return [
      { notice: `Not verified. This fails as it did before the agent's changes: ${stepLabel(step)}\n${cause}`.trim() },
    ];
  }

  const notice =
    step.status === "timeout" || step.output === TOO_SLOW
      ? `The changes are unverified, since this is too slow for the stop hook: ${stepLabel(step)}\nRun \`${CLI} verify\`.`
      : `The changes are unverified. ${describeSkipped([step])}`;
  return [{ notice, once: true, unchecked: true }];
}
