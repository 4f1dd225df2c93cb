import type { HookExtension } from "../../runtime/hooks/extension.ts";
import { proExtensions } from "../../runtime/pro/extensions.ts";
import { workflowExtensions } from "../../runtime/workflow/extensions.ts";
import { liteCommands } from "../commands/lite.ts";
import { proCommands } from "../commands/pro/index.ts";
import type { BundleRun } from "../loader.ts";
import { vendoredCli } from "../vendored.ts";

// The post-tool bundle takes these from this one.
export { openProject } from "../../project/config/index.ts";
export { checkFile } from "../../runtime/hooks/file-check.ts";

export const extensions: readonly HookExtension[] = [...workflowExtensions, ...proExtensions];
export const run: BundleRun = vendoredCli([...liteCommands, ...proCommands], extensions);
