import { isOneOf, parseArguments } from "../arguments.ts";
import { type Command, DOWNLOAD, isKnown, UNKNOWN } from "../effect.ts";
import { contentOf, deleteFile, readFile, writeFile } from "./files.ts";
import { expandTilde, type Scope } from "./scope.ts";
import type { Launch } from "./wrappers.ts";

export const INTERPRETERS = "python py pypy node nodejs deno tsx ruby perl php";

/** Records what inline code plainly does to files, and gives the commands and modules that it starts. */
export function interpreterLaunches(command: Command, scope: Scope): Launch[] {
  const { name, args, stdin } = command;
  const isNode = isOneOf(name, "node nodejs tsx");
  const inline = name.startsWith("py") ? "-c" : name === "php" ? "-r" : isNode ? "-pe -e --eval -p --print" : "-e -E";
  const options = parseArguments(args, `${inline} -m -W -X -r --require --import --env-file`, true);

  const module = name.startsWith("py") ? args.indexOf("-m") : -1;
  if (module !== -1 && options.has("-m")) return [{ words: args.slice(module + 1) }];

  const [file = "-", ...rest] = options.operands;
  const isEval = name === "deno" && file === "eval";
  const given = isEval ? rest : options.values(inline);
  const code = given.length > 0 ? given.join("\n") : file === "-" ? stdin : contentOf(file, scope);

  if (code.trimStart().startsWith(DOWNLOAD)) return [{ words: [DOWNLOAD] }];
  // A script on disk is not opened. It is judged by its name, as `manage.py flush` is.
  return code === UNKNOWN ? [{ words: options.operands }] : followCalls(code, command, scope);
}

const READS = "open read readlines readFile readFileSync readTextFile readTextFileSync file_get_contents dotenv_values";
const WRITES = "write writeFile writeFileSync appendFileSync writeTextFile file_put_contents";
const DELETES = "remove unlink unlinkSync delete";
const TREE_DELETES = "rmtree rm rmSync rmdirSync removeSync rm_rf rm_r remove_tree remove_dir rimraf rimrafSync";
const SHELL_CALLS =
  "system popen exec execSync shell_exec run call check_call check_output Popen spawnSync execFileSync";

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){0,4096}'|`[^`]{0,65536}`/;

/** Looks at calls whose first argument is spelled out. Strings and comments are stepped over: they only mention. */
function followCalls(code: string, by: Command, scope: Scope): Launch[] {
  const launches: Launch[] = [];
  const names = new Map<string, string>();
  const token = new RegExp(`${STRING.source}|(?:#|//) .*|\\b(\\w{1,64})(?:(\\()| ?= ?(?!=)| (?=['"]))`, "g");

  // In JavaScript, `exec` is also a method of regular expressions.
  const startsPrograms = !isOneOf(by.name, "node deno tsx") || code.includes("child_process");
  const calls = `Path ${READS} ${WRITES} ${DELETES} ${TREE_DELETES} ${startsPrograms ? SHELL_CALLS : ""}`;
  if (!calls.split(" ").some((call) => call !== "" && code.includes(call))) return [];

  for (const match of code.matchAll(token)) {
    const [whole, name] = match;
    const isAssignment = whole.includes("=");
    if (!name || !(isAssignment || isOneOf(name, calls))) continue;

    scope.trace.spend(1 / 64);
    const rest = code.slice(match.index + whole.length, match.index + whole.length + 400);
    const [argument, after] = firstArgument(rest);
    const path = pathIn(argument, names, scope);

    if (isAssignment) names.set(name, path ?? UNKNOWN);
    else if (isOneOf(name, SHELL_CALLS)) launches.push(...shellCall(argument, after));
    else if (path === undefined) continue;
    else if (isOneOf(name, `${DELETES} ${TREE_DELETES}`)) deleteFile(path, isOneOf(name, TREE_DELETES), scope, by);
    else if (isOneOf(name, WRITES) || /^(, ?(mode=)?['"][wa]|\)\.write)/.test(after))
      writeFile(path, after, scope, { by });
    else if (name !== "Path" || after.startsWith(").read")) readFile(path, scope, by);
  }
  return launches;
}

/** Splits at the comma, bracket or line end that closes the first argument. */
function firstArgument(text: string): [argument: string, after: string] {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|[()[\],;\n]/g)) {
    if (token === "(" || token === "[") depth++;
    else if (token.length === 1 && depth === 0) return [text.slice(0, index), text.slice(index)];
    else if (token === ")" || token === "]") depth--;
  }
  return [text, ""];
}

function stringsIn(text: string): string[] {
  return [...text.matchAll(new RegExp(STRING, "g"))].map(([literal]) => literal.slice(1, -1));
}

/** The path that an expression builds from strings, the home folder and names that were given one. */
function pathIn(expression: string, names: Map<string, string>, scope: Scope): string | undefined {
  const text = expression.replace(/require\([^)]*\)/g, "").trim();
  const named = names.get(text);
  if (named !== undefined) return isKnown(named) ? named : undefined;

  const isHome = /homedir\(|\.home\b|\bHOME\b/.test(text);
  const parts = stringsIn(text).filter((part) => part !== "HOME");
  if (isHome) return [scope.trace.places.home, ...parts].join("/");

  // After a name, as in `folder + "/cache"`, a string is only the end of a path.
  const startsWithString = /^([\w.]*\()*(process\.cwd\(\), ?|__dirname, ?)?r?['"`]/.test(text);
  return startsWithString && !/[{$]/.test(parts[0] ?? "$") ? expandTilde(parts.join("/"), scope) : undefined;
}

function shellCall(argument: string, after: string): Launch[] {
  const words = stringsIn(argument + (/^, ?\[[^\]]*/.exec(after)?.[0] ?? ""));
  if (argument.startsWith("[") || words.length > 1) return [{ words }];

  // Methods such as `regex.exec` and `db.run` share these names, so only text that looks like a command is followed.
  return /^['"`][\w./-]+ /.test(argument) && !/[()]/.test(words[0] ?? "") ? [{ script: words[0] }] : [];
}
