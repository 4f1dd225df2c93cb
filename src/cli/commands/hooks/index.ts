import type { Registrar } from "../../program.ts";

export const hooksCommands: Registrar[] = [];
