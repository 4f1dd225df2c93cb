import { proExtensions } from "../../runtime/pro/extensions.ts";
import { workflowExtensions } from "../../runtime/workflow/extensions.ts";
import { liteCommands } from "../commands/lite.ts";
import { proCommands } from "../commands/pro/index.ts";
import { detectCommands } from "../installer/detect.ts";
import { installCommand } from "../installer/install.ts";
import { lifecycleCommands } from "../installer/lifecycle.ts";
import { packageOnlyCommands } from "../installer/pro.ts";
import { packageCli } from "../installer/program.ts";
import type { BundleRun } from "../loader.ts";

const COMMANDS = [
  installCommand,
  ...detectCommands,
  ...lifecycleCommands,
  ...liteCommands,
  ...proCommands,
  ...packageOnlyCommands,
];

export const run: BundleRun = packageCli(COMMANDS, ({ config }) =>
  config.track === "pro" ? [...workflowExtensions, ...proExtensions] : workflowExtensions,
);
