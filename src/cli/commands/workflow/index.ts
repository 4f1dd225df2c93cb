import type { Registrar } from "../../program.ts";

export const workflowCommands: Registrar[] = [];
