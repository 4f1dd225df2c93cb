import { either } from "../../../project/patterns.ts";
import { isOneOf, rowFor } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { deleteFile, readFile, writeFile } from "./files.ts";
import { expandTilde, type Scope } from "./scope.ts";
import { serviceCalls, sqlClientOf } from "./service-calls.ts";
import type { Launch } from "./wrappers.ts";

type Use = "read" | "open" | "write" | "append" | "delete" | "delete-tree" | "run" | "query";

/** Functions of Python, Node, Deno, Ruby, Perl and PHP, by what they do with their first argument. */
const FUNCTIONS: Record<string, Use> = {
  "read readlines readFile readFileSync readTextFile readTextFileSync file_get_contents dotenv_values read_text":
    "read",
  "open Path": "open",
  "write writeFile writeFileSync writeTextFile file_put_contents write_text": "write",
  appendFileSync: "append",
  "remove unlink unlinkSync delete": "delete",
  "rmtree rm rmSync rmdirSync removeSync rm_rf rm_r remove_tree remove_dir rimraf rimrafSync": "delete-tree",
  "system popen exec execSync shell_exec run call check_call check_output Popen spawnSync execFileSync": "run",
  "execute executescript query raw prepare executeRawUnsafe": "query",
};

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){0,4096}'|`[^`]{0,65536}`/;
const COMMENT_OR_ESCAPE = /\\.|(?:#|\/\/) .*/;
const CALL_OR_ASSIGNMENT = /\b(\w{1,64})(?:\(| ?= ?(?!=)| (?=['"]))/;
const TAGGED_SQL = /\b(?:sql|executeRaw|queryRaw)`([^`]{0,400})/g;
const LONGEST_CALL = 400;

/** Looks at calls whose first argument is spelled out. Strings and comments are stepped over: they only mention. */
export function followCalls(code: string, by: Command, scope: Scope): Launch[] {
  const bare = code.replace(either({ STRING, COMMENT_OR_ESCAPE }, "g"), (text) => " ".repeat(text.length));
  const launches = serviceCalls(code, bare);
  const client = sqlClientOf(code);
  for (const { 1: statement = "", index } of code.matchAll(TAGGED_SQL)) {
    if (bare[index] !== " ") launches.push({ words: [client, statement] });
  }

  const names = new Map<string, string | undefined>();
  const token = either({ STRING, COMMENT_OR_ESCAPE, CALL_OR_ASSIGNMENT }, "g");
  // In JavaScript, `exec` is also a method of regular expressions.
  const canRun = !isOneOf(by.name, "node deno bun tsx") || code.includes("child_process");

  for (const { 0: whole, 1: name, index } of code.matchAll(token)) {
    const use = name && (whole.includes("=") ? "assign" : useOf(name, code, index));
    if (!name || !use) continue;

    scope.trace.spend(1 / 64);
    const [argument, after] = firstArgument(code.slice(index + whole.length, index + whole.length + LONGEST_CALL));
    // pathlib's methods act on what stands before the dot.
    const isPathMethod = use !== "assign" && name.endsWith("_text");
    const path = isPathMethod ? names.get(receiverAt(code, index)) : (names.get(argument) ?? pathIn(argument, scope));

    // Database drivers have an `exec` and a `run` too.
    if (use === "query" || isOneOf(name, "exec run"))
      launches.push({ words: [client, path ?? stringsIn(argument)[0] ?? ""] });

    if (use === "assign") names.set(name, path);
    else if (use === "run") launches.push(...(canRun ? shellCall(argument, after) : []));
    else if (path !== undefined) touch(use === "open" ? modeOf(name, after) : use, path, argument + after, by, scope);
  }
  return launches;
}

/** The name before the dot of a method call. */
function receiverAt(code: string, index: number): string {
  return /(\w+)\.$/.exec(code.slice(Math.max(0, index - 24), index))?.[1] ?? "";
}

function useOf(name: string, code: string, index: number): Use | undefined {
  // Lists, sets and streams have methods of these names too.
  const isOtherMethod =
    isOneOf(name, "read write delete remove") && !isOneOf(receiverAt(code, index), "File IO os Deno fs Bun");
  return isOtherMethod ? undefined : rowFor(FUNCTIONS, name);
}

/** What follows `open(file` or `Path(file` tells what is done with it. */
function modeOf(name: string, after: string): Use | undefined {
  if (/^, ?(mode=)?['"]a/.test(after)) return "append";
  if (/^(, ?(mode=)?['"]w|\)\.write)/.test(after)) return "write";
  if (after.startsWith(").unlink")) return "delete";
  return name === "open" || after.startsWith(").read") ? "read" : undefined;
}

function touch(use: Use | undefined, path: string, content: string, by: Command, scope: Scope): void {
  if (use === "read") readFile(path, scope, by);
  if (use === "write") writeFile(path, content, scope, { by });
  if (use === "append") writeFile(path, content, scope, { by, extent: "adds" });
  if (use === "delete" || use === "delete-tree") deleteFile(path, use === "delete-tree", scope, by);
}

/** Splits at the comma, bracket or line end that closes the first argument. */
function firstArgument(text: string): [argument: string, after: string] {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|`[^`]*`|(?!^)\n|[()[\],;]/g)) {
    if (token === "(" || token === "[") depth++;
    else if (token.length === 1 && depth === 0) return [text.slice(0, index), text.slice(index)];
    else if (token === ")" || token === "]") depth--;
  }
  return [text, ""];
}

function stringsIn(text: string): string[] {
  return [...text.matchAll(new RegExp(STRING, "g"))].map(([literal]) => literal.replace(/^("""|'''|.)(.*)\1$/s, "$2"));
}

/** The path that an expression builds from strings and the home folder. */
function pathIn(expression: string, scope: Scope): string | undefined {
  const text = expression.replace(/require\([^)]*\)/g, "").trim();
  const parts = stringsIn(text).filter((part) => part !== "HOME");
  if (/homedir\(|\.home\b|\bHOME\b/.test(text)) return [scope.trace.places.home, ...parts].join("/");

  // After a name, as in `folder + "/cache"`, a string is only the end of a path.
  const startsWithString = /^([\w.]*\()*(process\.cwd\(\), ?|__dirname, ?)?r?['"`]/.test(text);
  return startsWithString && !/[{$]/.test(parts[0] ?? "$") ? expandTilde(parts.join("/"), scope) : undefined;
}

function shellCall(argument: string, after: string): Launch[] {
  const words = stringsIn(argument + (/^, ?\[[^\]]*/.exec(after)?.[0] ?? ""));
  if (argument.startsWith("[") || words.length > 1) return [{ words }];

  // Methods such as `db.run` share these names, so only text that looks like a command is followed.
  return /^f?['"`][\w./-]+ /.test(argument) && !/[()]/.test(words[0] ?? "") ? [{ script: words[0] }] : [];
}
