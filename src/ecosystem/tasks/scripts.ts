import { parseJson } from "../../project/json/parse.ts";
import { either } from "../../project/patterns.ts";
import { lineAt } from "../../project/text.ts";
import { entriesOf, field, textsOf } from "../fields.ts";
import type { Runner, RunnerTask, TaskReader } from "./task.ts";

/** Where runners keep a script's commands, when the script is a table. */
const COMMAND_KEYS = ["cmd", "command", "shell", "composite", "sequence"];

/** The character before a name and those after it, where the name is a key or a TOML table's heading. */
const AROUND_KEY = either({ key: /^[^\w:-](["']\s*:|["']? *=)/, heading: /^[[.]\]/ });

/** The scripts in the table at `keys` of a JSON or TOML document. Each step has the line of its script's name. */
export function scriptsAt(
  keys: string[],
  runner: Runner,
  source: { text: string; file: string; data: unknown },
): RunnerTask[] {
  const { text, file, data } = source;
  const table = offsetOfKey(text, keys.at(-1) ?? "", 0);

  return entriesOf(field(data, ...keys)).map(([name, script]) => {
    const line = lineAt(text, offsetOfKey(text, name, table + 1));
    const commands = [script, ...COMMAND_KEYS.map((key) => field(script, key))].flatMap(textsOf);
    const steps = commands.map((command) => ({ text: command, line }));
    return { runner, name, file, line, steps, before: textsOf(field(script, "dependencies")) };
  });
}

/** Neither `JSON.parse` nor the TOML parser gives positions. */
function offsetOfKey(text: string, key: string, from: number): number {
  for (let at = text.indexOf(key, from); at !== -1 && key !== ""; at = text.indexOf(key, at + 1)) {
    const end = at + key.length;
    if (AROUND_KEY.test((text[at - 1] ?? "\n") + text.slice(end, end + 40))) return at;
  }
  return from;
}

export const packageScripts: TaskReader = {
  runner: "package",
  noun: "script",
  files: ["package.json"],
  searchesUp: true,
  read(text, file) {
    const scripts = scriptsAt(["scripts"], "package", { text, file, data: parseJson(text, file) });
    return { tasks: scripts.map((task) => ({ ...task, before: [`pre${task.name}`], after: [`post${task.name}`] })) };
  },
};

export const denoTasks: TaskReader = {
  runner: "deno",
  noun: "task",
  files: ["deno.json", "deno.jsonc"],
  searchesUp: true,
  // Deno also runs the scripts of a package.json.
  read: (text, file) => ({
    tasks: scriptsAt(["tasks"], "deno", { text, file, data: parseJson(text, file) }),
    isOpen: true,
  }),
};

export const composerScripts: TaskReader = {
  runner: "composer",
  noun: "script",
  files: ["composer.json"],
  read: (text, file) => ({ tasks: scriptsAt(["scripts"], "composer", { text, file, data: parseJson(text, file) }) }),
};
