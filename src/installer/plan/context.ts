import type { Planner } from "./artifact.ts";

export const contextPlanners: Planner[] = [];
