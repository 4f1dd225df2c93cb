import type { Registrar } from "../../program.ts";
import { baselineCommand } from "./baseline.ts";
import { checkCommand } from "./check.ts";

export const gatesCommands: Registrar[] = [checkCommand, baselineCommand];
