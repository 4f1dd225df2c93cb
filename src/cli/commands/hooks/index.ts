import type { Registrar } from "../../program.ts";
import { hook } from "./hook.ts";

export const hooksCommands: Registrar[] = [hook];
