import type { Registrar } from "../../program.ts";
import { auditCommand } from "./audit.ts";
import { doctorCommand } from "./doctor.ts";
import { scoreCommand } from "./score.ts";

export const assessCommands: Registrar[] = [doctorCommand, scoreCommand, auditCommand];
