import type { Artifact, PlanInput, Planner } from "./artifact.ts";
import { ciPlanners } from "./ci.ts";
import { planConfigSchema } from "./config.ts";
import { contextPlanners } from "./context.ts";
import { planGitHooks } from "./git-hooks.ts";
import { planGitignore, planPreCommitSkip } from "./ignores.ts";
import { policyPlanners } from "./policy.ts";
import { planRuntime } from "./runtime.ts";
import { skillsPlanners } from "./skills.ts";

const PLANNERS: readonly Planner[] = [
  ...contextPlanners,
  ...skillsPlanners,
  ...policyPlanners,
  ...ciPlanners,
  planGitHooks,
  planGitignore,
  planPreCommitSkip,
  planConfigSchema,
];

/** All that follows from the answers, except the clients' files, which also follow from what is under .agents/. */
export function plan(input: PlanInput, { link = false } = {}): Artifact[] {
  return [...PLANNERS.flatMap((planner) => planner(input)), ...planRuntime(input, link)];
}
