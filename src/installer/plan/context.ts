import type { Planner } from "./artifact.ts";
import { planInstructions } from "./context/instructions.ts";
import { planRules } from "./context/rules.ts";
import { planSeeds } from "./context/seeds.ts";
import { planStarters } from "./starters.ts";

export const contextPlanners: Planner[] = [planInstructions, planSeeds, planRules, planStarters];
