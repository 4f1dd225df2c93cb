import {
  type Call,
  callOf,
  openTasks,
  PLAIN_READERS,
  type Started,
  type Tasks,
} from "../../../ecosystem/tasks/index.ts";
import { taskfileTasks } from "../../../ecosystem/tasks/taskfile.ts";
import { isOneOf, isRehearsal, parseArguments, rowFor, splitAssignment } from "../arguments.ts";
import { type Command, UNKNOWN } from "../effect.ts";
import { packagesOf } from "../packages.ts";
import { resolvePath } from "../places.ts";
import { followStored } from "./origins.ts";
import { type Scope, subshell } from "./scope.ts";
import { storedText } from "./script-files.ts";

/** With these, make, just and task only show what they would run. */
const SHOWING_OPTIONS = "-n --dry-run --dry --just-print -l --list --list-all --summary --show -h --help --version";

function tasksOf(scope: Scope): Tasks {
  scope.trace.tasks ??= openTasks({
    read: (file) => storedText(file, scope),
    readers: [...PLAIN_READERS, taskfileTasks],
    packages: () => packagesOf(scope.trace.places.root),
  });
  return scope.trace.tasks;
}

const INSTALL_HOOKS = "preinstall install postinstall prepare";

/** The scripts that a package manager's own command starts in the project. */
const LIFECYCLES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "npm pnpm yarn bun": {
    "install i ci": INSTALL_HOOKS,
    version: "preversion version postversion",
    pack: "prepack prepare postpack",
  },
  composer: { "install i": "pre-install-cmd post-install-cmd", "update u require": "pre-update-cmd post-update-cmd" },
};

/** The call for the scripts that a command such as `npm install` starts without naming them. */
export function lifecycleCallOf({ name, args }: Command): Call | undefined {
  const verbs = rowFor(LIFECYCLES, name);
  if (!verbs || isRehearsal({ args })) return undefined;

  const options = parseArguments(args, "-C --dir --prefix --cwd");
  // Yarn installs when it is given no command.
  const [verb = name === "yarn" && !options.has("-v --version") ? "install" : "", ...rest] = options.operands;
  const names = rowFor(verbs, verb);
  const addsPackages = names === INSTALL_HOOKS && rest.length > 0;
  if (!names || addsPackages || options.has("--ignore-scripts --no-scripts -g --global")) return undefined;

  const [folder] = options.values("-C --dir --prefix --cwd");
  const runner = name === "composer" ? name : "package";
  return { runner, names: names.split(" "), isExplicit: false, args: [], folder, skipsHooks: true };
}

/** Follows the package scripts, targets or recipes that a command starts. Undefined when it starts none. */
export function followTasks(command: Command, scope: Scope): string | undefined {
  const call =
    scope.host === "server" ? undefined : (lifecycleCallOf(command) ?? callOf([command.name, ...command.args]));
  if (!call) return undefined;

  const takesOptions = isOneOf(call.runner, "make just task");
  if (takesOptions && command.args.some((word) => isOneOf(word, SHOWING_OPTIONS))) return undefined;

  const started = tasksOf(scope).startedBy(call, scope.cwd);
  const settings = takesOptions ? command.args.filter((word) => /^\w+=/.test(word)) : [];
  return started.length === 0 ? undefined : started.map((each) => followTask(each, settings, command, scope)).join("");
}

function followTask({ task, folder, args }: Started, settings: readonly string[], by: Command, outer: Scope): string {
  const outputs = task.steps.map((step, index) => {
    const scope = subshell(outer, { cwd: resolvePath(outer.cwd, folder), scriptArgs: [UNKNOWN] });
    for (const [name, value = ""] of settings.map(splitAssignment)) scope.variables.set(name, [value]);
    // To make, `$@` is the target.
    scope.variables.set("@", task.runner === "make" ? [task.name] : args);

    const passesOn = args.length > 0 && index === task.steps.length - 1;
    const script = asShell(step.text, task.runner) + (passesOn ? ' "$@"' : "");

    const entry = { file: task.file, line: step.line };
    return followStored({ dialect: "bash", text: script, entry }, by, scope);
  });
  return outputs.join("");
}

/** A step without what its runner fills in before a shell sees it. */
function asShell(text: string, runner: string): string {
  if (runner === "composer") return text.replace(/^@(php|composer) /, "$1 ").replace(/^@/, "composer run ");
  return isOneOf(runner, "just task") ? text.replace(/\{\{[^{}]{0,200}\}\}/g, UNKNOWN) : text;
}
