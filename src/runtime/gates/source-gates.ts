import type { Gate } from "./gate.ts";

export const sourceGates: Gate[] = [];
