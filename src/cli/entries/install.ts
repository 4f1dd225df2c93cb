// The install alone, which starts sooner than the bundle that has every command.
import { installCommand } from "../installer/install.ts";
import { packageCli } from "../installer/program.ts";
import type { BundleRun } from "../loader.ts";

export const run: BundleRun = packageCli([installCommand]);
