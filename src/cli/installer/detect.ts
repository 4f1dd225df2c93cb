import type { Registrar } from "../program.ts";

export const detectCommands: Registrar[] = [];
