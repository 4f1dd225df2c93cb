import type { Registrar } from "../../program.ts";
import { explainCommand } from "./explain.ts";

export const guardCommands: Registrar[] = [explainCommand];
