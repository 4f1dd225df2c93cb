import { aiAntipatterns } from "./ai-antipatterns.ts";
import { boundaries } from "./boundaries.ts";
import { complexity } from "./complexity.ts";
import type { Gate } from "./gate.ts";
import { layers } from "./layers.ts";
import { performance } from "./performance.ts";

export const sourceGates: Gate[] = [layers, boundaries, complexity, performance, aiAntipatterns];
