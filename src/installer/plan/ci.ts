import type { Planner } from "./artifact.ts";

export const ciPlanners: Planner[] = [];
