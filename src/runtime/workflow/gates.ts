import type { Gate } from "../gates/gate.ts";

export const workflowGates: Gate[] = [];
