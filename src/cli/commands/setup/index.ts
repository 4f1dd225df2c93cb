import type { Registrar } from "../../program.ts";

export const setupCommands: Registrar[] = [];
