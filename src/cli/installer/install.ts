import { type Command, Option } from "commander";
import { CLIENT_IDS } from "../../project/config/answers.ts";
import { HarnessError } from "../../project/errors.ts";
import { VERSION } from "../../project/version.ts";
import { chosenFolder } from "../folder.ts";
import { JSON_FLAG, joined } from "../options.ts";
import { print } from "../output.ts";
import type { Registrar } from "../program.ts";
import { readNpmFlags } from "./npm-flags.ts";
import type { InstallFlags } from "./run-install.ts";
import { runInstall } from "./run-install.ts";
import { runWizard } from "./run-wizard.ts";

/** Accepted for scripts written for ai-harness-template. Both install the same. */
const CHANNELS = ["stable", "experimental"];

const EXAMPLES = `
Examples:
  create-harness                          the wizard, in this folder
  create-harness ../shop --yes            the defaults, with no questions
  create-harness shop --scaffold go -y    a new project, then the harness
  create-harness --agents claude,codex --preset strict --gates +complexity
  create-harness --packs +../team-pack,-spec --agents +cursor
  create-harness --check                  exit 1 if an upgrade is due
  create-harness ./list                   a folder named like a command

Through npm, put -- before the flags, or npm keeps them for itself.`;

interface Flags extends InstallFlags {
  yes?: boolean;
  framework?: string;
  version?: string | true;
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

function needsYes(): HarnessError {
  return new HarnessError("there is no terminal to ask questions in, or --json has taken it", {
    remedy: "Add --yes to go ahead with the saved or default answers, or --dry-run to look first.",
  });
}

export const installCommand: Registrar = (program, context) => {
  program
    .usage("[dir] [options] | <command>")
    .description("Install a harness for coding agents, or upgrade the one that is there")
    .argument("[dir]", "the repository; by default the current one")
    .addHelpText("after", EXAMPLES);
  addAnswerOptions(program);
  addRunOptions(program);

  program.action(async (dir: string | undefined, given: Flags) => {
    if (given.version === true) return print(VERSION);

    const npm = readNpmFlags(program);
    const flags = { ...given, stack: given.stack ?? given.framework, dryRun: given.dryRun || npm.dryRun };
    const root = chosenFolder(dir, context);

    if (flags.yes || flags.dryRun || flags.check || (npm.yes && !hasTerminal())) {
      return runInstall(root, flags);
    }
    if (!hasTerminal() || flags.json) throw needsYes();
    return runWizard(root, flags);
  });
};

function addAnswerOptions(program: Command): void {
  const toggle = (name: string, description: string): Command =>
    program.option(`--${name}`, description).addOption(new Option(`--no-${name}`).hideHelp());

  program
    .optionsGroup("Answers (each skips its question):")
    .option("--agents <ids>", CLIENT_IDS.join(", "), joined)
    .option("--track <track>", "lite or pro")
    .option("--preset <preset>", "strict, standard, permissive, or your own file")
    .option("--packs <list>", "core, spec, extras, a folder, a git URL, or none", joined)
    .option("--pair-mode <mode>", "auto, on or off")
    .option("--gates <list>", "such as +complexity,-deps, or the whole list", joined)
    .option("--stack <stacks>", "auto, ids such as nextjs,django, or your own file", joined)
    .addOption(new Option("--framework <stacks>").hideHelp())
    .option("--scaffold <stack>", "in an empty folder, first run its generator")
    .option("--command <kind=command>", 'such as test="make test" or api:lint="ruff check"', collect)
    .option("--name <text>", "the project's name")
    .option("--level <1..4>", "1 context, 2 skills, 3 gates and CI, 4 agent hooks")
    .addOption(new Option("--hooks").hideHelp())
    .option("--no-hooks", "no git hooks (--hooks turns them on again)")
    .option("--ci <system>", "github or gitlab")
    .option("--no-ci", "no CI");

  toggle("adopt", "carry your rules, skills and MCP servers to every client");
  toggle("starters", "add minimal test and lint configs where none exist");
  toggle("weekly-upgrade", "let CI open a weekly upgrade pull request");
  toggle("status-line", "show the harness in Claude Code's status line");
  toggle("git-init", "run git init if this is not a repository");
}

function addRunOptions(program: Command): void {
  program
    .optionsGroup("Running:")
    .option("-y, --yes", "ask nothing; use the saved or default answers")
    .option("--dry-run", "show the diff and write nothing")
    .option("--check", "write nothing; exit 1 if anything would change")
    .option("--update-packs", "move each pack to what its source holds now")
    .option("--force", "back up your edits, then reset what we own")
    .option("--link", "symlink the runtime to this package")
    .addOption(new Option("--no-link").hideHelp())
    .option(...JSON_FLAG)
    .addOption(new Option("--version [channel]", "print the version").choices(CHANNELS));
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
