import type { Planner } from "./artifact.ts";

export const skillsPlanners: Planner[] = [];
