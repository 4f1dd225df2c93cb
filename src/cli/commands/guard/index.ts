import type { Registrar } from "../../program.ts";

export const guardCommands: Registrar[] = [];
