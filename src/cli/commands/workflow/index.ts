import type { Registrar } from "../../program.ts";
import { registerLoop } from "./loop.ts";
import { registerSpec, registerValidate } from "./spec.ts";
import { registerTask } from "./task.ts";
import { registerIndex } from "./topic-index.ts";
import { registerVerify } from "./verify.ts";

export const workflowCommands: Registrar[] = [
  registerSpec,
  registerValidate,
  registerIndex,
  registerTask,
  registerVerify,
  registerLoop,
];
