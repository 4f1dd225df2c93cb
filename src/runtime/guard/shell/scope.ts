import type { SyntaxNode } from "unbash";
import { programName } from "../../../ecosystem/shell.ts";
import type { Tasks } from "../../../ecosystem/tasks/index.ts";
import { rowFor } from "../arguments.ts";
import type { Command, Effect, Host, Line } from "../effect.ts";
import type { Spend } from "../limits.ts";
import { nameOf, type Places } from "../places.ts";

export type Dialect = "bash" | "powershell" | "cmd";

/** What is learnt while one action is followed. */
export interface Trace {
  places: Places;
  effects: Effect[];
  /** What earlier commands of the action wrote, by path. */
  files: Map<string, string>;
  /** The latest command that printed a credential. */
  credentialSource?: Command;
  /** The repository's tasks, once a command has asked for one. */
  tasks?: Tasks;
  /** The stored scripts that were followed, each with its conditions. */
  followed: Set<string>;
  /** Where each command of a stored script is. */
  lines: Map<SyntaxNode, Line>;
  /** Traps, which see the variables that are set after them. */
  atExit: (() => void)[];
  /** Follows a script and gives what it prints. Passed in, because scripts and commands start each other. */
  interpret(dialect: Dialect, script: string, scope: Scope, storedAt?: Line): string;
  spend: Spend;
}

/** The state of one shell. */
export interface Scope {
  trace: Trace;
  cwd: string;
  /** Folders saved by `pushd`. */
  folders: string[];
  variables: Map<string, readonly string[]>;
  functions: Map<string, (scope: Scope) => string>;
  stdin: string;
  elevated: boolean;
  host?: Host;
  /** Within a stored script, the arguments that it was started with. */
  scriptArgs?: readonly string[];
  /** In a new container with nothing mounted, where deleting files loses nothing. */
  disposable?: boolean;
  isGuessed?: boolean;
}

/** A scope whose changes its parent does not see. */
export function subshell(scope: Scope, changes: Partial<Scope> = {}): Scope {
  scope.trace.spend((scope.variables.size + scope.functions.size) / 64);
  const copies = { variables: new Map(scope.variables), functions: new Map(scope.functions) };
  return { ...scope, ...copies, folders: [...scope.folders], ...changes };
}

export function commandOf([program = "", ...args]: readonly string[], scope: Scope, wrapper?: Command): Command {
  const { cwd, stdin, elevated, host, isGuessed } = scope;
  scope.trace.spend(1 + (args.length + scope.variables.size) / 32, stdin);

  const isProjectFile = /[/\\]/.test(program) && !/^\/(usr|bin|opt)\//.test(program);
  return {
    name: programName(program.toLowerCase()),
    isProjectFile,
    args,
    cwd,
    stdin,
    elevated,
    host,
    isGuessed,
    variables: new Map(scope.variables),
    wrapper,
  };
}

/** What shells, systems and agent clients set. */
const USUAL_VARIABLES: Record<string, (places: Places, cwd: string) => string> = {
  "HOME USERPROFILE HOMEPATH": ({ home }) => home,
  "PWD CD": (_, cwd) => cwd,
  "USER USERNAME": ({ home }) => nameOf(home),
  "TMPDIR TEMP TMP RUNNER_TEMP": ({ tmp }) => tmp,
  "GITHUB_WORKSPACE CLAUDE_PROJECT_DIR": ({ root }) => root,
  "SHELL BASH": () => "bash",
  XDG_CACHE_HOME: ({ home }) => `${home}/.cache`,
  XDG_CONFIG_HOME: ({ home }) => `${home}/.config`,
  APPDATA: ({ home }) => `${home}/AppData/Roaming`,
  LOCALAPPDATA: ({ home }) => `${home}/AppData/Local`,
  "SYSTEMDRIVE HOMEDRIVE": () => "C:",
  "SYSTEMROOT WINDIR": () => "C:/Windows",
  PROGRAMFILES: () => "C:/Program Files",
};

/** A variable's words. Undefined when it is not known. */
export function variable(name: string, scope: Scope): readonly string[] | undefined {
  const usual = rowFor(USUAL_VARIABLES, name);
  return scope.variables.get(name) ?? (usual && [usual(scope.trace.places, scope.cwd)]);
}

export function expandTilde(word: string, { trace }: Scope): string {
  if (!word.startsWith("~")) return word;

  const { home } = trace.places;
  const homeOf = (user?: string): string => (user === "root" ? "/root" : user ? `${home}/../${user}` : home);
  return word.replace(/^~([a-z_][\w.-]*)?(?=[/\\]|$)/i, (_, user) => homeOf(user));
}
