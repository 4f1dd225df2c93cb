import { joinPath } from "../paths.ts";
import { simpleCommands, type Words } from "../shell.ts";
import { callOf, isTaskRunner } from "./calls.ts";
import type { Runner, RunnerTask, Started, Tasks } from "./index.ts";

/** A program that really runs. */
export interface Leaf {
  /** With the variables that are set for it. */
  words: Words;
  folder: string;
  /** The innermost task that runs it as it is. */
  task?: RunnerTask;
}

/** Follows scripts that call scripts, down to the programs. A script gives the same leaves however it is reached. */
export interface Expander {
  expandLine(line: string, folder: string): Leaf[];
  expandTask(runner: Runner, name: string, folder: string): Leaf[];
}

interface Files {
  read(file: string): string | undefined;
  hasFolder(folder: string): boolean;
}

export function createExpander(tasks: Tasks, files: Files): Expander {
  const expanded = new Map<string, Leaf[]>();

  /** Each script is expanded once, which also ends a cycle. */
  function expandOnce(key: unknown[], expand: () => Leaf[]): Leaf[] {
    const id = JSON.stringify(key);
    if (!expanded.has(id)) expanded.set(id, []).set(id, [...new Set(expand())]);
    return expanded.get(id) ?? [];
  }

  function expandStarted({ task, folder, args }: Started): Leaf[] {
    const passed = [...new Set(args)];
    return expandOnce([identityOf(task), passed], () =>
      task.steps.flatMap((step) => expandLine(step.text, folder, task, step === task.steps.at(-1) ? passed : [])),
    );
  }

  function expandLine(line: string, start: string, task?: RunnerTask, args: Words = []): Leaf[] {
    let folder = start;

    return simpleCommands(line).flatMap(({ variables, words }, index, all) => {
      if (words.length === 0) return [];
      if (words[0] !== "cd") {
        return expandCommand({
          words: [...variables, ...words, ...(index === all.length - 1 ? args : [])],
          folder,
          task,
        });
      }

      // An earlier `cd` may have been in a subshell.
      folder = [folder, start].map((from) => joinPath(from, words[1] ?? ".")).find(files.hasFolder) ?? folder;
      return [];
    });
  }

  function expandCommand(leaf: Leaf): Leaf[] {
    const { words, folder, task } = leaf;
    const lines = linesGivenTo(words);
    if (lines.length > 0) return lines.flatMap((line) => expandLine(line, folder, task));
    if (NAMES_PROGRAMS.test(words.join(" "))) return [leaf];

    // A runner may come after any launcher, such as `cross-env A=1`, `pdm run` or `docker compose exec web`.
    const launched = words.flatMap((word, index) => (isTaskRunner(word) && callOf(words.slice(index))) || []);
    for (const call of [callOf(words, task?.runner) ?? [], launched].flat()) {
      // A script of pdm's or hatch's may start the program that it is named after.
      const started = tasks.startedBy(call, folder).filter((other) => other.task !== task || call.runner === "package");
      // The runner itself may be what watches or rewrites, as `turbo watch` and a run of every pre-commit hook do.
      const isLeaf = call.packages || (call.runner === "pre-commit" && (call.names.length === 0 || started.length > 1));
      if (started.length === 0) continue;

      // With arguments, the task that is called does something else than by itself.
      const inner = started
        .flatMap(expandStarted)
        .map((each) => (task && call.args.length > 0 ? { ...each, task } : each));
      return isLeaf ? [leaf, ...inner] : inner;
    }
    return expandScriptFile(leaf) ?? [leaf];
  }

  function expandScriptFile(leaf: Leaf): Leaf[] | undefined {
    const { words, folder, task } = leaf;
    const named = scriptNamedBy(words);
    const file = joinPath(folder, named ?? ".");
    const text = named === undefined ? undefined : files.read(file);
    if (text === undefined || !isShellScript(file, text)) return undefined;

    const hasFlags = words.some((word) => word.startsWith("--"));
    return [
      ...expandOnce([folder, file, identityOf(task)], () => expandLine(text, folder, task)),
      ...(hasFlags ? [leaf] : []),
    ];
  }

  function expandTask(runner: Runner, name: string, folder: string): Leaf[] {
    return tasks.startedBy({ runner, names: [name], isExplicit: true, args: [] }, folder).flatMap(expandStarted);
  }

  return { expandLine, expandTask };
}

/** Commands that only print, look for or install the programs that they name. */
export const NAMES_PROGRAMS =
  /^(echo|printf|which|command -v|type)( |$)|\b(pip[3x]?|go|brew|gem|npm|tool|cargo) (install|i) /;

function identityOf(task: RunnerTask | undefined): unknown[] {
  return [task?.file, task?.runner, task?.line, task?.name];
}

export function isShellScript(file: string, text: string): boolean {
  return file.endsWith(".sh") || /^#!.*\b(ba|z)?sh\b/.test(text);
}

/** The command lines that `sh -c` or concurrently are given to run. */
function linesGivenTo(words: Words): string[] {
  const isShell = /^(ba)?sh -\w*c$/.test(words.slice(0, 2).join(" "));
  if (!isShell && !words.some((word) => /^(concurrently|conc)$/.test(word))) return [];

  const lines = words.slice(1).filter((word) => /[ :]/.test(word));
  return lines.map((line) => line.replace(/^(npm|pnpm|yarn|bun):/, "$1 run "));
}

/** The file that a command may be running as a shell script. Maven's and Gradle's wrappers stand for those tools. */
function scriptNamedBy(words: Words): string | undefined {
  const shell = words.findIndex((word) => /^((ba|z)?sh|source)$/.test(word));
  const file =
    shell === -1
      ? words.find((word) => !word.includes("="))
      : words.slice(shell + 1).find((word) => !word.startsWith("-"));
  const isFile = shell !== -1 || file?.includes("/");
  return isFile && !/(mvnw|gradlew)$/.test(file ?? "") ? file : undefined;
}
