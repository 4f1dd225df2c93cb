import type { Registrar } from "../../program.ts";

export const proCommands: Registrar[] = [];
