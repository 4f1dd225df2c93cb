import path from "node:path";
import type { Place } from "../survey.ts";
import { matches, type Tree } from "../tree.ts";
import { isShellScript, type Runner, type Task, tasksOf } from "./tasks.ts";
import { programName, simpleCommands, type Words } from "./words.ts";

/** Follows scripts that call scripts, down to the programs that really run. */
export interface Expander {
  tasksIn(folder: string): Task[];
  expandTask(task: Task, folder: string): Words[];
  expandLine(line: string, folder: string): Words[];
}

/** A command's request to run other tasks. */
interface Call {
  runner: Runner;
  /** Task names or globs. */
  names: string[];
  /** The packages that it runs in, by name or folder. Empty for all of them, absent for the caller's own folder. */
  packages?: string[];
  folder?: string;
  args: Words;
}

const PACKAGE_OPTIONS = ["--filter", "-F", "--workspace", "--scope", "workspace"];
const FOLDER_OPTIONS = ["-C", "--dir", "--cwd", "--prefix"];
const EVERY_PACKAGE = ["-r", "--recursive", "--workspaces", "-ws", "workspaces"];
const FILLERS = ["run", "run-script", "run-many", "affected", "foreach", "workspaces"];

const RUNNERS: Record<string, Runner> = {
  npm: "package",
  pnpm: "package",
  yarn: "package",
  bun: "package",
  turbo: "package",
  lerna: "package",
  nx: "package",
  "run-s": "package",
  "run-p": "package",
  "npm-run-all": "package",
  "npm-run-all2": "package",
  composer: "composer",
  poe: "python",
  make: "make",
  just: "just",
  task: "task",
};

/** Programs that take one task and pass the rest on to it. The others take a list of tasks. */
const ONE_TASK = ["npm", "pnpm", "yarn", "bun", "composer", "poe"];
const MONOREPO_TOOLS = ["turbo", "lerna", "nx"];

function callOf(words: Words, runner: Runner | undefined): Call | undefined {
  const [first = "", ...others] = words;
  if (runner === "composer" && first.startsWith("@")) return { runner, names: [first.slice(1)], args: others };
  if (runner === "python" && others.length === 0) return { runner, names: [first], args: [] };

  const start = words.findIndex((word) => Object.hasOwn(RUNNERS, programName(word)));
  if (start === -1 || first === "echo") return undefined;

  const program = programName(words[start] ?? "");
  const rest = words.slice(start + 1).flatMap((word) => (word.startsWith("--") ? word.split(/=(.*)/, 2) : word));
  const call: Call = { runner: RUNNERS[program] ?? "package", names: [], args: [] };
  if (MONOREPO_TOOLS.includes(program)) call.packages = [];

  const args: string[] = [];
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const named = ONE_TASK.includes(program) && call.names.length > 0;
    if (named && program !== "npm") args.push(word);
    else if (PACKAGE_OPTIONS.includes(word) || (word === "-w" && program === "npm"))
      call.packages = [...(call.packages ?? []), rest.shift() ?? ""];
    else if (FOLDER_OPTIONS.includes(word)) call.folder = rest.shift();
    else if (EVERY_PACKAGE.includes(word)) call.packages ??= [];
    else if (!word.startsWith("-") && !FILLERS.includes(word)) call.names.push(...word.split(","));
  }

  // In `pnpm turbo run lint`, the package manager only starts the real runner.
  const inner = Object.hasOwn(RUNNERS, call.names[0] ?? "") || call.names[0] === "exec";
  return inner ? callOf(words.slice(start + 1), runner) : { ...call, args: [...args, ...rest] };
}

export function createExpander(tree: Tree, places: Place[]): Expander {
  const tasks = new Map(places.map((place) => [place.site.folder, tasksOf(place)]));
  const expanded = new Map<string, Words[]>();

  const tasksIn = (folder: string): Task[] => tasks.get(folder) ?? [];

  /** Each script is expanded once, which also ends a cycle. */
  function once(key: unknown[], expand: () => Words[]): Words[] {
    const id = JSON.stringify(key);
    if (!expanded.has(id)) expanded.set(id, []).set(id, [...new Set(expand())]);
    return expanded.get(id) ?? [];
  }

  function expandTask(task: Task, folder: string, args: Words = []): Words[] {
    const passed = [...new Set(args)];
    return once([folder, task.runner, task.invocation, task.body, passed], () => [
      ...tasksIn(folder)
        .filter((other) => other.runner === task.runner && task.alongside.includes(other.name))
        .flatMap((other) => expandTask(other, folder)),
      ...expandLine(task.body, folder, task.runner, passed),
    ]);
  }

  function expandLine(line: string, start: string, runner?: Runner, args: Words = []): Words[] {
    let folder = start;
    return simpleCommands(line).flatMap((own, index, all) => {
      const words = index === all.length - 1 ? [...own, ...args] : own;
      if (words[0] !== "cd") return expandCommand(words, folder, runner);

      folder = [folder, start].map((from) => path.posix.join(from, words[1] ?? ".", ".")).find(isKnown) ?? folder;
      return [];
    });
  }

  const isKnown = (folder: string): boolean => tasks.has(folder) || tree.namesIn(folder).length > 0;

  function expandCommand(words: Words, folder: string, runner: Runner | undefined): Words[] {
    if (
      words.some((word) => /^(concurrently|conc)$/.test(word)) ||
      /^(ba)?sh -\w*c$/.test(words.slice(0, 2).join(" "))
    ) {
      const lines = words.slice(1).filter((word) => /[ :]/.test(word));
      return lines.flatMap((line) => expandLine(line.replace(/^(npm|pnpm|yarn|bun):/, "$1 run "), folder));
    }

    const call = callOf(words, runner);
    const called = call ? targetsOf(call, folder) : [];
    if (call && called.length > 0) {
      const leaves = called.flatMap(([task, home]) => expandTask(task, home, call.args));
      // The runner itself may be what watches, as in `turbo watch`.
      return call.packages ? [words, ...leaves] : leaves;
    }

    return scriptFileLeaves(words, folder) ?? [words];
  }

  function scriptFileLeaves(words: Words, folder: string): Words[] | undefined {
    const named = words.find((word, index) =>
      index === 0
        ? word.includes("/")
        : /^((ba|z)?sh|source|\.)$/.test(words[index - 1] ?? "") && !word.startsWith("-"),
    );
    const file = path.posix.join(folder, named ?? "");
    const text = named === undefined ? undefined : tree.read(file);
    if (text === undefined || !isShellScript(file, text)) return undefined;

    const flags = words.filter((word) => word.startsWith("--"));
    return [...once([folder, file], () => expandLine(text, folder)), ...(flags.length > 0 ? [words] : [])];
  }

  function targetsOf(call: Call, folder: string): [Task, string][] {
    const wanted = (task: Task): boolean =>
      task.runner === call.runner && call.names.some((name) => matches(asPath(name), asPath(task.name)));
    const homes = call.packages
      ? packagesNamed(call.packages, folder)
      : [path.posix.join(folder, call.folder ?? ".", ".")];

    return homes.flatMap((home) =>
      tasksIn(home)
        .filter(wanted)
        .map((task): [Task, string] => [task, home]),
    );
  }

  /** A filter that names no package we know, such as one by changed files, may reach any of them. */
  function packagesNamed(filters: string[], from: string): string[] {
    const others = places.filter((place) => place.site.folder !== from && place.parts.length > 0);
    const globs = filters.map((filter) => filter.replace(/^\.\//, ""));
    const named = others.filter(({ site, parts }) => {
      const names = [site.folder, ...parts.flatMap((part) => part.manifests.flatMap(({ name }) => name ?? []))];
      return globs.some((glob) => names.some((name) => matches(glob, name)));
    });
    return (named.length > 0 ? named : others).map((place) => place.site.folder);
  }

  return { tasksIn, expandTask, expandLine };
}

/** In a glob of script names, `*` stops at a colon as it does at a slash. */
function asPath(name: string): string {
  return name.replaceAll(":", "/");
}
