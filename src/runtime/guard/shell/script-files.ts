import { readText } from "../../../project/text.ts";
import { isOneOf } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { MAX_SCRIPT_BYTES } from "../limits.ts";
import { below, realPath, statOf } from "../places.ts";
import { locate } from "./files.ts";
import { followStored } from "./origins.ts";
import { type Dialect, type Scope, subshell } from "./scope.ts";

export const SHELLS = "sh bash zsh dash ksh ash";

/** What a package manager installs, and the wrappers of Maven and Gradle, are judged by name as other programs are. */
const INSTALLED = /\/(node_modules|\.?venv)\/|\/(mvnw|gradlew)(\.\w+)?$/;

/** The text of a file in the repository, unless it is too large to be written by hand. */
export function storedText(file: string, { trace, host }: Scope): string | undefined {
  const stat = host === "server" || INSTALLED.test(file) ? undefined : statOf(file);
  if (!stat?.isFile() || stat.size > MAX_SCRIPT_BYTES) return undefined;
  return below(trace.places.root, realPath(file)) === undefined ? undefined : readText(file);
}

function dialectOf(file: string, text: string, by: Command): Dialect | undefined {
  if (/\.ps1$/i.test(file)) return "powershell";
  if (/\.(bat|cmd)$/i.test(file)) return "cmd";

  const isForShell = isOneOf(by.wrapper?.name, SHELLS) || isOneOf(by.name, "source .");
  const isScript = text.startsWith("#!") ? /^.*\b(ba|z|da|k|a)?sh\b/.test(text) : /\.(ba|z)?sh$/.test(file);
  return isForShell || isScript ? "bash" : undefined;
}

/** Follows a shell script of the repository, and gives what it prints. Undefined when the file is no such script. */
export function followScriptFile(name: string, args: readonly string[], by: Command, outer: Scope): string | undefined {
  const file = locate(name, outer);
  const text = storedText(file, outer);
  const dialect = text === undefined ? undefined : dialectOf(file, text, by);
  if (text === undefined || dialect === undefined) return undefined;

  // A script keeps the variables of a file that it sources. A typed command does not, since every branch was taken.
  const isSourced = isOneOf(by.name, "source .");
  const scope = isSourced && outer.scriptArgs ? outer : subshell(outer, { scriptArgs: args });
  const caller = scope.variables.get("BASH_SOURCE");

  scope.variables.set("BASH_SOURCE", [file]).set("PSSCRIPTROOT", [`${file}/..`]);
  if (!isSourced) scope.variables.set("0", [file]).set("@", args);

  const output = followStored({ dialect, text, entry: { file, line: 1 } }, by, scope);
  if (caller) scope.variables.set("BASH_SOURCE", caller);
  return output;
}
