import { Command, CommanderError } from "commander";
import type { Project } from "../project/config/index.ts";
import { describeError, isHarnessError } from "../project/errors.ts";
import type { HookExtension } from "../runtime/hooks/extension.ts";
import { paint, printJson } from "./output.ts";

export interface CommandContext {
  /** The harness's root, or undefined in a repository that has none. */
  findRoot(): string | undefined;
  /** The root and its config. Fails, with the remedy, where there is no harness. */
  project(): Project;
  /** What the installed track adds to hooks. */
  extensions(): readonly HookExtension[];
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
    .configureOutput({ outputError: () => {} });
}

/** Runs the command line, and turns any failure into a message and exit 2. */
export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;

    process.exitCode = 2;
    if (error instanceof CommanderError && error.code === "commander.help") return;

    reportError(error, args.includes("--json"));
  }
}

function reportError(error: unknown, asJson: boolean): void {
  const text = describeError(error).replace(/^error: /, "");
  console.error(`${paint("red", "error:", process.stderr)} ${text}`);

  if (asJson)
    printJson({
      ok: false,
      error: isHarnessError(error) ? { message: error.message, ...error.details } : { message: text },
    });
}
