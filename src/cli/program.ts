import { Command, CommanderError } from "commander";
import type { Project } from "../project/config/index.ts";
import { describeError, HarnessError, isHarnessError } from "../project/errors.ts";
import type { HookExtension } from "../runtime/hooks/extension.ts";
import { paint, printError, printJson } from "./output.ts";

export interface CommandContext {
  /** The harness's root, or undefined in a repository that has none. */
  findRoot(): string | undefined;
  /** The same, but it fails with the remedy where there is no harness. It reads no config. */
  requireRoot(): string;
  /** That root and its config. */
  project(): Project;
  /** As `project`, for another checkout. */
  open(root: string): Project;
  /** What the installed track adds to hooks. */
  extensionsFor(project: Project): readonly HookExtension[];
}

/** Adds commands to the program. An action reports findings by setting `process.exitCode` to 1, and throws for 2. */
export type Registrar = (program: Command, context: CommandContext) => void;

/** Headings in --help, for `.helpGroup()`. */
export const GROUPS = {
  install: "Install:",
  enforce: "Guard and gates:",
  workflow: "Workflow:",
  assess: "Assess:",
  pro: "Pro track:",
} as const;

export function createProgram(name: string): Command {
  return new Command(name)
    .exitOverride()
    .enablePositionalOptions()
    .helpOption("-h, --help", "show this help")
    .configureOutput({ outputError: () => {} })
    .hook("preAction", (_, command) => refuseFlagAsValue(command));
}

/** Commander takes the next word as a value whatever it is, so `--done --json` would store "--json". */
function refuseFlagAsValue(command: Command): void {
  for (const option of command.options) {
    const value = command.getOptionValue(option.attributeName());
    if (value && command.options.some(({ long }) => long === value)) command.error(`${option.flags} has no value`);
  }
}

/** Runs the command line, and turns any failure into a message and exit 2. `more` says where other commands are. */
export async function runCli(program: Command, args: readonly string[], more = ""): Promise<void> {
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;

    process.exitCode = 2;
    if (error instanceof CommanderError && error.code === "commander.help") return;

    const failure = error instanceof CommanderError ? usageError(error, namesIn(program, args), more) : error;
    reportError(failure, args.includes("--json"));
  }
}

/** The command's name, and those of the subcommands that `args` start with. */
function namesIn(command: Command, [first, ...rest]: readonly string[]): string[] {
  const named = command.commands.find((each) => each.name() === first);
  return [command.name(), ...(named ? namesIn(named, rest) : [])];
}

function usageError({ message, code }: CommanderError, names: readonly string[], more: string): HarnessError {
  const [, cause = "", guess = ""] = /^(?:error: )?(.*?)(?:\n\((.*)\))?$/s.exec(message) ?? [];
  const remedy = `${guess} See \`${names.join(" ")} --help\`. ${code === "commander.unknownCommand" ? more : ""}`;
  return new HarnessError(cause, { remedy: remedy.trim() });
}

function reportError(error: unknown, asJson: boolean): void {
  const text = describeError(error);
  printError(`${paint("red", "error:", process.stderr)} ${text}`);

  if (asJson)
    printJson({
      ok: false,
      error: isHarnessError(error) ? { message: error.message, ...error.details } : { message: text },
    });
}
