import type { Registrar } from "../program.ts";
import { assessCommands } from "./assess/index.ts";
import { gatesCommands } from "./gates/index.ts";
import { guardCommands } from "./guard/index.ts";
import { hooksCommands } from "./hooks/index.ts";
import { setupCommands } from "./setup/index.ts";
import { workflowCommands } from "./workflow/index.ts";

/** The commands of both tracks. Pro's are registered after these, and may add subcommands to them. */
export const liteCommands: Registrar[] = [
  ...setupCommands,
  ...gatesCommands,
  ...guardCommands,
  ...hooksCommands,
  ...workflowCommands,
  ...assessCommands,
];
