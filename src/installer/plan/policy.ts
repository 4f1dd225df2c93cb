import type { Planner } from "./artifact.ts";

export const policyPlanners: Planner[] = [];
