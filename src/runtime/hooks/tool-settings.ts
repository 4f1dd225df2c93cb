import { statSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { pathMatcher } from "../../ecosystem/globs.ts";
import { folderOf, foldersUp, joinPath } from "../../ecosystem/paths.ts";
import { programName, type Words } from "../../ecosystem/shell.ts";
import { type Leaf, NAMES_PROGRAMS } from "../../ecosystem/tasks/follow.ts";
import { tasksOnDisk } from "../../ecosystem/tasks/on-disk.ts";
import type { SettingFlags } from "../../ecosystem/tools/tool.ts";
import type { Project } from "../../project/config/index.ts";

/** One of the project's commands that starts a tool. */
interface ToolCall {
  folder: string;
  settings: { flag: string; value?: string }[];
  operands: string[];
}

/**
 * The settings that the project's own command gives a tool for this file, as in `black -l 100 src`. Undefined where one
 * comes from a variable: without it, the tool would undo what that command does.
 */
export function settingsFor(project: Project, file: string, tool: string, flags: SettingFlags): string[] | undefined {
  const call = programsAbove(project, file)
    .flatMap((leaf) => toolCallIn(leaf, tool, flags) ?? [])
    .find((each) => covers(each, file));
  if (!call) return [];
  if (call.settings.some(({ value }) => value?.includes("$"))) return undefined;

  return call.settings.flatMap(({ flag, value }) => {
    if (value === undefined) return [flag];

    // The tool may run in another folder than that command does.
    const named = path.resolve(project.root, call.folder, value);
    const isFile = !/[:*"]/.test(value) && statSync(named, { throwIfNoEntry: false })?.isFile();
    const given = isFile ? named : value;
    return flag.startsWith("--") ? [`${flag}=${given}`] : [flag, given];
  });
}

/** What the configured checks run, and then every other task of the file's folder and those above. */
function programsAbove({ root, config }: Project, file: string): Leaf[] {
  const { tasks, expander } = tasksOnDisk(root);
  const folders = foldersUp(folderOf(file));

  const checks = folders.flatMap((folder) =>
    config.workspaces
      .filter((workspace) => joinPath(workspace.path) === folder)
      .flatMap(({ commands }) => [commands.format ?? "", commands.lint ?? ""])
      .flatMap((line) => expander.expandLine(line, folder)),
  );
  const others = folders.flatMap((folder) =>
    tasks.declaredIn(folder).flatMap(({ runner, name }) => expander.expandTask(runner, name, folder)),
  );
  return [...checks, ...others];
}

function toolCallIn({ words, folder }: Leaf, tool: string, flags: SettingFlags): ToolCall | undefined {
  const args = (flags.commands ?? [tool]).map((command) => argumentsOf(command, words)).find(Boolean);
  if (!args || NAMES_PROGRAMS.test(words.join(" "))) return undefined;

  const options = { ...optionsOf(flags.switches, "boolean"), ...optionsOf(flags.withValue, "string") };
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const settings = tokens.flatMap((token) =>
    token.kind === "option" && Object.hasOwn(options, token.name) ? { flag: token.rawName, value: token.value } : [],
  );
  return { folder, settings, operands: positionals };
}

/** The words after `command`, which may follow a launcher such as `uv run`. */
function argumentsOf(command: string, words: Words): string[] | undefined {
  const wanted = command.split(" ");
  // Cargo passes what follows `--` to rustfmt, and takes a toolchain as `+nightly`.
  const plain = words.filter((word) => word !== "--" && !word.startsWith("+"));
  const names = plain.map(programName);

  // In `isort --profile black`, Black is only a value.
  const start = names.findIndex(
    (_, at) => names[at - 1] !== "--profile" && wanted.every((word, offset) => names[at + offset] === word),
  );
  return start === -1 ? undefined : plain.slice(start + wanted.length);
}

function optionsOf<T extends string>(flags: string | undefined, type: T): Record<string, { type: T }> {
  const names = flags?.match(/\w[\w-]*/g) ?? [];
  return Object.fromEntries(names.map((name) => [name, { type }]));
}

/** A command that names no path works on its whole folder, and one that names a variable may. */
function covers({ folder, operands }: ToolCall, file: string): boolean {
  const paths = operands.filter((operand) => !operand.startsWith("!"));
  const places = (paths.length === 0 ? ["."] : paths).map((each) => joinPath(folder, each.includes("$") ? "." : each));
  return places.includes(".") || pathMatcher(places)(file);
}
