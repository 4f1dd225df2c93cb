import { packageScript } from "../../../ecosystem/manifests/package-managers.ts";
import { joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { quoted } from "../../../ecosystem/shell.ts";
import { ALL_READERS } from "../../../ecosystem/tasks/all-readers.ts";
import { createExpander, type Expander, isShellScript } from "../../../ecosystem/tasks/follow.ts";
import { openTasks, type Runner, type RunnerTask, type Tasks } from "../../../ecosystem/tasks/index.ts";
import { allFolders, namesIn, type Tree } from "../../../ecosystem/tree.ts";
import { once } from "../../../project/memo.ts";
import type { Part, Place } from "../survey.ts";
import type { Sources } from "./candidate.ts";
import { execFor } from "./guesses.ts";

/** A task or a script file, as a workspace's command. */
export interface Declared {
  name: string;
  /** What a person types to run it. */
  invocation: string;
  /** Absent for a script file. */
  task?: RunnerTask;
  /** For a script file: CI runs it. */
  isInCi?: boolean;
  /** Absent for one that serves the whole folder. */
  part?: Part;
}

/** The language that a runner belongs to, and how its tasks are run. */
const INVOCATIONS: Record<Runner, { language?: string; of(name: string, part?: Part): string }> = {
  package: { language: "node", of: (name, part) => packageScript(part?.manager?.profile.id ?? "npm", name) },
  composer: { language: "php", of: (name) => `composer ${name}` },
  mix: { language: "elixir", of: (name) => `mix ${name}` },
  pipenv: { language: "python", of: (name) => `pipenv run ${name}` },
  poe: { language: "python", of: (name, part) => `${part?.manager?.exec ?? ""} poe ${name}` },
  taskipy: { language: "python", of: (name, part) => `${part?.manager?.exec ?? ""} task ${name}` },
  pdm: { language: "python", of: (name) => `pdm run ${name}` },
  hatch: { language: "python", of: (name) => `hatch run ${name}` },
  tox: { language: "python", of: (name, part) => `${launcherOf("tox", part)} tox -e ${name}` },
  nox: { language: "python", of: (name, part) => `${launcherOf("nox", part)} nox -s ${name}` },
  "pre-commit": { of: (name, part) => `${launcherOf("pre-commit", part)} pre-commit run ${name} --all-files` },
  deno: { language: "deno", of: (name) => `deno task ${name}` },
  make: { of: (name) => `make ${name}` },
  just: { of: (name) => `just ${name}` },
  task: { of: (name) => `task ${name}` },
};

/** A runner is mostly installed for the whole machine, and sometimes with the project's own dependencies. */
function launcherOf(runner: string, part: Part | undefined): string {
  const isDeclared = part?.language.id === "python" && part.site.dependencies.has(runner);
  // A runner that only a side group lists is there for its type hints, and people run the machine's copy.
  return isDeclared && execFor(runner, part) === part.manager?.exec ? part.manager.exec : "";
}

export function followTasks(tree: Tree, places: Place[]): { tasks: Tasks; expander: Expander } {
  const tasks = openTasks({ read: tree.read, readers: ALL_READERS, packages: once(() => foldersByName(places)) });
  const expander = createExpander(tasks, { read: tree.read, hasFolder: (folder) => allFolders(tree).has(folder) });
  return { tasks, expander };
}

/** A package is named by its manifest or by its folder. */
function foldersByName(places: Place[]): Map<string, string> {
  const pairs = places.flatMap(({ site: { folder }, parts }) => {
    const names = parts.flatMap((part) => part.manifests).flatMap(({ name }) => name ?? []);
    return [folder, ...names].map((name): [string, string] => [name, folder]);
  });
  return new Map(pairs);
}

/** What a workspace declares, the most trusted source first. */
export function declaredIn(place: Place, { tasks, evidence }: Sources): Declared[] {
  // A hook that uses the project's own tools adds nothing to running them.
  const isWorthRunning = (task: RunnerTask): boolean => task.runner !== "pre-commit" || task.isIsolated === true;
  const runnable = tasks.declaredIn(place.site.folder).filter((task) => !task.needsArguments && isWorthRunning(task));

  const named = runnable.flatMap((task) => {
    const { language, of } = INVOCATIONS[task.runner];
    const part = place.parts.find(
      (each) => language !== undefined && [each.language.id, ...each.language.replaces].includes(language),
    );
    if (language !== undefined && !part) return [];

    return { name: task.name, invocation: of(quoted(task.name), part ?? place.parts[0]).trim(), task, part };
  });
  return [...named, ...scriptFiles(place, evidence.ciText)];
}

const USUAL_SCRIPT = /^(scripts?|bin)\/(run[-_])?(test|lint|type|format|build|check)[\w-]*(\.sh)?$/;
const CHECKING_SCRIPT = /(test|lint|type|fmt|format|check)[\w-]*(\.sh)?$/;

function scriptFiles({ site, parts }: Place, ciText: string): Declared[] {
  const files = [".", "scripts", "script", "bin", "ci", ".ci", "tools"].flatMap((folder) =>
    namesIn(site.tree, joinPath(site.folder, folder)).map((name) => joinPath(folder, name)),
  );
  // A Python project's tools are on PATH only inside its environment.
  const exec = parts[0]?.language.id === "python" ? parts[0].manager?.exec : "";

  return files.flatMap((file) => {
    const isUsual = USUAL_SCRIPT.test(file);
    // Any other script may need the arguments that CI gives it.
    const isRunBy = (line: string): boolean =>
      isUsual ? line.includes(file) : ` ${line}`.replace(" ./", " ").endsWith(` ${file}`);
    const isInCi = CHECKING_SCRIPT.test(file) && ciText.split("\n").some(isRunBy);
    if (!isInCi && !isUsual) return [];
    if (!isShellScript(file, site.tree.read(joinPath(site.folder, file)) ?? "")) return [];

    const name = nameOf(file).replace(/^run[-_]|\.sh$/g, "");
    return { name, isInCi, invocation: `${exec ?? ""} bash ${file}`.trim() };
  });
}
