import { workflowExtensions } from "../../runtime/workflow/extensions.ts";
import { liteCommands } from "../commands/lite.ts";
import type { BundleRun } from "../loader.ts";
import { vendoredCli } from "../vendored.ts";

// The post-tool bundle takes these from this one.
export { openProject } from "../../project/config/index.ts";
export { checkFile } from "../../runtime/hooks/file-check.ts";

export const run: BundleRun = vendoredCli(
  liteCommands,
  workflowExtensions,
  "This is the Lite track; `create-harness --track pro` adds commands.",
);
