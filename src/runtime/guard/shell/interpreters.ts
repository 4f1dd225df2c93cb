import { isOneOf, parseArguments } from "../arguments.ts";
import { type Command, DOWNLOAD, UNKNOWN } from "../effect.ts";
import { contentOf } from "./files.ts";
import { followCalls } from "./inline-code.ts";
import type { Scope } from "./scope.ts";
import type { Launch } from "./wrappers.ts";

/** The options whose value is code. */
function codeOptions(name: string): string {
  if (name.startsWith("py")) return "-c";
  if (name.startsWith("php")) return "-r";
  return isOneOf(name, "node nodejs tsx") ? "-pe -e --eval -p --print" : "-e -E";
}

/** Records what inline code plainly does to files, and gives the commands and modules that it starts. */
export function interpreterLaunches(command: Command, scope: Scope): Launch[] {
  const { name } = command;
  const args = isOneOf(name, "deno bun") && command.args[0] === "run" ? command.args.slice(1) : command.args;
  const options = parseArguments(args, `${codeOptions(name)} -m -W -X -r --require --import --env-file`, true);
  if (name.startsWith("py") && options.has("-m")) {
    return [{ words: [...options.values("-m").slice(0, 1), ...args.slice(args.indexOf("-m") + 2)] }];
  }

  const [file = "-", ...rest] = options.operands;
  const given = name === "deno" && file === "eval" ? rest : options.values(codeOptions(name));
  // In `php -- --quiet` no file is named: what follows the dashes is for the script on standard input.
  const code = given.length > 0 ? given.join("\n") : contentOf(file.startsWith("-") ? "-" : file, scope);

  if (code.trimStart().startsWith(DOWNLOAD)) return [{ words: [DOWNLOAD] }];
  // A script on disk is not opened. It is judged by its name, as `manage.py flush` is.
  return code === UNKNOWN ? [{ words: options.operands }] : followCalls(code, command, scope);
}
