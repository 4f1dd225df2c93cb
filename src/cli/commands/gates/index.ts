import type { Registrar } from "../../program.ts";

export const gatesCommands: Registrar[] = [];
