import { Option } from "commander";
import { chosenFolder } from "../folder.ts";
import { JSON_FLAG } from "../options.ts";
import { GROUPS, type Registrar } from "../program.ts";
import { hasTerminal } from "./install.ts";
import { readNpmFlags } from "./npm-flags.ts";
import { runList } from "./run-list.ts";
import { runResolve } from "./run-resolve.ts";
import { runUninstall } from "./run-uninstall.ts";

const list: Registrar = (program, context) => {
  const command = program
    .command("list [dir]")
    .description("Show the profiles, the packs, and the files you changed")
    .helpGroup(GROUPS.install)
    .option(...JSON_FLAG)
    .action((dir: string | undefined, flags: { json?: boolean }) => {
      readNpmFlags(command);
      runList(chosenFolder(dir, context), flags);
    });
};

const resolve: Registrar = (program, context) => {
  const command = program
    .command("resolve <path>")
    .description("Settle a conflict that an upgrade set aside")
    .helpGroup(GROUPS.install)
    .addOption(new Option("--mine", "keep your file as it is").conflicts("theirs"))
    .option("--theirs", "take the new lines where they clash with yours")
    .option(...JSON_FLAG)
    .action(async (file: string, flags: { mine?: boolean; theirs?: boolean; json?: boolean }) => {
      readNpmFlags(command);
      const side = flags.mine ? "mine" : flags.theirs ? "theirs" : undefined;
      await runResolve(chosenFolder(undefined, context), file, side, flags);
    });
};

const uninstall: Registrar = (program, context) => {
  const command = program
    .command("uninstall [dir]")
    .description("Remove the harness; your edits and work records stay")
    .helpGroup(GROUPS.install)
    .option("-y, --yes", "do not ask")
    .option("--dry-run", "show the diff and write nothing")
    .option(...JSON_FLAG)
    .action(async (dir: string | undefined, flags: { yes?: boolean; dryRun?: boolean; json?: boolean }) => {
      const dryRun = readNpmFlags(command).dryRun || Boolean(flags.dryRun);
      // An uninstall keeps the user's edits, so without a terminal it goes ahead and needs no --yes.
      const ask = hasTerminal() && !(flags.yes || flags.json || dryRun);

      await runUninstall(chosenFolder(dir, context), { ...flags, dryRun, ask });
    });
};

export const lifecycleCommands: Registrar[] = [list, resolve, uninstall];
