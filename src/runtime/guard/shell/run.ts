import { isOneOf, parseArguments, rowFor, splitAssignment } from "../arguments.ts";
import { type Command, CREDENTIAL, DOWNLOAD, UNKNOWN } from "../effect.ts";
import { resolvePath } from "../places.ts";
import { contentOf, readFile } from "./files.ts";
import { guessedLaunch } from "./guesses.ts";
import { launchesOf } from "./launches.ts";
import { outputOf } from "./output.ts";
import { touchFiles } from "./programs.ts";
import { commandOf, type Scope, subshell, variable } from "./scope.ts";
import { followScriptFile, SHELLS } from "./script-files.ts";
import { followSqlFiles } from "./sql-files.ts";
import { followTasks } from "./tasks.ts";
import type { Launch } from "./wrappers.ts";

/** Records one command, its effects on files and the commands it starts. Gives what it would print. */
export function run(words: readonly string[], scope: Scope, wrapper?: Command): string {
  const [program = "", ...args] = words;
  // Unlike other wrappers, these leave `cd` in the same shell.
  if (isOneOf(program, "builtin command") && args[0] === "cd") return run(args, scope);

  const body = scope.functions.get(program);
  if (body && !wrapper) return callFunction(program, body, args, scope);

  const command = commandOf(words, scope, wrapper);
  scope.trace.effects.push({ kind: "run", by: command });

  const builtin = rowFor(BUILTINS, command.name);
  if (builtin) return builtin(command, scope) ?? "";

  const written = program.includes("/") ? contentOf(program, scope) : UNKNOWN;
  const isScript = written === DOWNLOAD ? program.endsWith(".sh") : /^#!.*sh\b/.test(written);
  if (isScript) return start({ script: written, args }, command, scope);

  touchFiles(command, scope);
  followSqlFiles(command, scope);
  const mayBeScript = /[/\\]|\.(sh|ps1|bat|cmd)$/.test(program) || isOneOf(wrapper?.name, SHELLS);
  const stored =
    (mayBeScript ? followScriptFile(program, args, command, scope) : undefined) ?? followTasks(command, scope);

  const launches = launchesOf(command, scope);
  if (launches.length > 0) return (stored ?? "") + launches.map((launch) => start(launch, command, scope)).join("");

  const guessed = guessedLaunch(command, scope);
  if (guessed) start(guessed, command, scope);
  return outputOf(command, scope) + (stored?.includes(CREDENTIAL) ? stored : "");
}

function callFunction(name: string, body: (scope: Scope) => string, args: string[], scope: Scope): string {
  const outer = scope.variables.get("@") ?? [UNKNOWN];
  scope.trace.spend(1);
  scope.variables.set("@", args);
  // One pass through a recursive function shows all that it does, unless it pipes into itself, as a fork bomb does.
  scope.functions.set(name, ({ stdin }) => {
    if (stdin === name) throw new Error("it starts copies of itself without end");
    return name;
  });

  const output = body(scope);
  scope.functions.set(name, body);
  scope.variables.set("@", outer);
  return output;
}

function start(launch: Launch, wrapper: Command, scope: Scope): string {
  const inner = subshell(scope, {
    cwd: resolvePath(scope.cwd, launch.cwd ?? "."),
    stdin: launch.stdin ?? scope.stdin,
    elevated: launch.elevated ?? (scope.elevated && launch.host !== "container"),
    host: launch.host ?? scope.host,
    disposable: launch.disposable || scope.disposable,
    isGuessed: launch.isGuessed || scope.isGuessed,
  });
  for (const [name, value] of (launch.assignments ?? []).map(splitAssignment)) inner.variables.set(name, [value ?? ""]);

  if (launch.words) return launch.words.length === 0 ? UNKNOWN : run(launch.words, inner, wrapper);

  inner.variables.set("@", launch.args ?? []);
  return scope.trace.interpret(launch.dialect ?? "bash", launch.script ?? "", inner);
}

/** Commands that change the shell they run in. */
const BUILTINS: Record<string, (command: Command, scope: Scope) => string | undefined> = {
  "cd chdir pushd popd": ({ name, args }, scope) => {
    const [operand = scope.trace.places.home] = parseArguments(args).operands;
    const previous = variable("OLDPWD", scope)?.[0] ?? UNKNOWN;
    const target = name === "popd" ? (scope.folders.pop() ?? UNKNOWN) : operand === "-" ? previous : operand;

    if (name === "pushd") scope.folders.push(scope.cwd);
    scope.variables.set("OLDPWD", [scope.cwd]);
    scope.cwd = resolvePath(scope.cwd, target);
  },
  "read mapfile readarray": ({ name, args, stdin }, scope) => {
    const lines = (stdin || UNKNOWN).trim().split("\n");
    const names = parseArguments(args, name === "read" ? "-d -n -p -t -u" : "-d").operands;
    const fields = names.length > 1 ? lines[0]?.split(/\s+/) : lines;
    for (const [index, each] of names.entries()) {
      scope.variables.set(each, name === "read" ? [fields?.[index] ?? UNKNOWN] : lines);
    }
  },
  "export unset": ({ name, args }, scope) => {
    for (const [each, value] of args.map(splitAssignment)) {
      if (name === "unset" || value !== undefined) scope.variables.set(each, [value ?? ""]);
    }
  },
  "set shift": ({ name, args }, scope) => {
    if (name === "shift") scope.variables.set("@", scope.variables.get("@")?.slice(Number(args[0] ?? 1)) ?? []);
    else if (args[0] === "--") scope.variables.set("@", args.slice(1));
  },
  alias: ({ args }, scope) => {
    for (const [name, text] of args.map(splitAssignment)) {
      if (text) scope.functions.set(name, (caller) => scope.trace.interpret("bash", `${text} "$@"`, caller));
    }
  },
  trap: ({ args }, scope) => {
    const [script = ""] = parseArguments(args).operands;
    scope.trace.atExit.push(() => scope.trace.interpret("bash", script, scope));
  },
  eval: ({ args }, scope) => scope.trace.interpret("bash", args.join(" "), scope),
  "source .": (command, scope) => {
    const [file = "", ...args] = command.args;
    const script = readFile(file, scope, command);
    const stored = script === UNKNOWN ? followScriptFile(file, args, command, scope) : undefined;
    return stored ?? scope.trace.interpret("bash", script, scope);
  },
};
