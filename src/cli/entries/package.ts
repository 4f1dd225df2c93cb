import { findRoot } from "../../project/paths.ts";
import { proExtensions } from "../../runtime/pro/extensions.ts";
import { workflowExtensions } from "../../runtime/workflow/extensions.ts";
import { liteCommands } from "../commands/lite.ts";
import { proCommands } from "../commands/pro/index.ts";
import { createContext } from "../context.ts";
import { detectCommands } from "../installer/detect.ts";
import { installCommand } from "../installer/install.ts";
import { lifecycleCommands } from "../installer/lifecycle.ts";
import { packageOnlyCommands } from "../installer/pro.ts";
import type { BundleRun } from "../loader.ts";
import { createProgram, runProgram } from "../program.ts";

const COMMANDS = [
  installCommand,
  ...detectCommands,
  ...lifecycleCommands,
  ...liteCommands,
  ...proCommands,
  ...packageOnlyCommands,
];

export const run: BundleRun = (args, cwd) => {
  const program = createProgram("create-harness");
  const context = createContext(
    () => findRoot(cwd),
    ({ config }) => (config.track === "pro" ? [...workflowExtensions, ...proExtensions] : workflowExtensions),
  );

  for (const register of COMMANDS) register(program, context);
  return runProgram(program, args);
};
