import path from "node:path";
import { simpleCommands } from "../../../ecosystem/shell.ts";
import { splice } from "../../../project/text.ts";
import { type RunOptions, type RunResult, runProgram, WINDOWS } from "../../process/run.ts";

/** Runs a command line with the files as further arguments of its last command. No shell ever reads their names. */
export function runOnFiles(commandLine: string, files: readonly string[], options: RunOptions): Promise<RunResult> {
  const commands = simpleCommands(commandLine).filter(({ words }) => words.length > 0);
  const last = commands.toSorted((one, other) => one.end - other.end).at(-1);
  if (!last) throw new Error("its `run` holds no command");

  const args = files.map((file) => file.replace(/^[-@+]/, "./$&"));
  const PATH = [path.join(options.cwd, "node_modules", ".bin"), process.env.PATH].join(path.delimiter);
  // Git's variables for hooks would send the command's own use of git elsewhere.
  const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, NO_COLOR: "1", PATH, ...options.env };

  if (!WINDOWS) {
    const script = commandLine.includes('"$@"') ? commandLine : splice(commandLine, last.end, last.end, ' "$@"');
    return runProgram("sh", ["-ec", script, "sh", ...args], { ...options, env });
  }

  const [program = "", ...words] = last.words;
  if (commands.length > 1 || last.redirects.length > 0) {
    throw new Error("on Windows its `run` must be one command; put the rest in a script");
  }
  const variables = Object.fromEntries(last.variables.map((each) => each.split(/=(.*)/s)));
  return runProgram(program, [...words, ...args], { ...options, env: { ...env, ...variables } });
}
