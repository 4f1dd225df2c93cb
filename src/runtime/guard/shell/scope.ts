import { type Command, type Effect, UNKNOWN } from "../effect.ts";
import type { Spend } from "../limits.ts";
import { nameOf, type Places } from "../places.ts";

export type Dialect = "bash" | "powershell" | "cmd";

/** What is learnt while one action is followed. */
export interface Trace {
  places: Places;
  effects: Effect[];
  /** What earlier commands of the action wrote, by path. */
  files: Map<string, string>;
  /** Follows a script and gives what it prints. Passed in, because scripts and commands start each other. */
  interpret(dialect: Dialect, script: string, scope: Scope): string;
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
  inContainer: boolean;
}

/** A scope whose changes its parent does not see. */
export function subshell(scope: Scope, changes: Partial<Scope> = {}): Scope {
  scope.trace.spend((scope.variables.size + scope.functions.size) / 64);
  const copies = { variables: new Map(scope.variables), functions: new Map(scope.functions) };
  return { ...scope, ...copies, folders: [...scope.folders], ...changes };
}

export function programName(word: string): string {
  return nameOf(word.replaceAll("\\", "/"))
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, "");
}

export function commandOf([program = "", ...args]: readonly string[], scope: Scope, wrapper?: Command): Command {
  const { cwd, stdin, elevated } = scope;
  scope.trace.spend(1 + (args.length + scope.variables.size) / 64, stdin);
  return { name: programName(program), args, cwd, stdin, elevated, variables: new Map(scope.variables), wrapper };
}

/** A variable's words, with the ones that every shell or agent client sets. Undefined when it is not known. */
export function variable(name: string, scope: Scope): readonly string[] | undefined {
  const value = scope.variables.get(name);
  if (value) return value;

  const { root, home, tmp } = scope.trace.places;
  const usual: Record<string, string> = {
    PWD: scope.cwd,
    CD: scope.cwd,
    HOME: home,
    USERPROFILE: home,
    HOMEPATH: home,
    USER: nameOf(home),
    USERNAME: nameOf(home),
    TMPDIR: tmp,
    TEMP: tmp,
    TMP: tmp,
    RUNNER_TEMP: tmp,
    GITHUB_WORKSPACE: root,
    CLAUDE_PROJECT_DIR: root,
    XDG_CACHE_HOME: `${home}/.cache`,
    XDG_CONFIG_HOME: `${home}/.config`,
    APPDATA: `${home}/AppData/Roaming`,
    LOCALAPPDATA: `${home}/AppData/Local`,
    SYSTEMDRIVE: "C:",
    SYSTEMROOT: "C:/Windows",
    WINDIR: "C:/Windows",
    PROGRAMFILES: "C:/Program Files",
  };
  return Object.hasOwn(usual, name) ? [usual[name] ?? UNKNOWN] : undefined;
}

export function expandTilde(word: string, { trace }: Scope): string {
  if (!word.startsWith("~")) return word;

  const { home } = trace.places;
  const homeOf = (user?: string): string => (user === "root" ? "/root" : user ? `${home}/../${user}` : home);
  return word.replace(/^~([a-z_][\w.-]*)?(?=[/\\]|$)/i, (_, user) => homeOf(user));
}
