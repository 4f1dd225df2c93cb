import type { Registrar } from "../../program.ts";

export const assessCommands: Registrar[] = [];
