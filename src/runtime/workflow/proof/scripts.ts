import path from "node:path";
import { type SimpleCommand, simpleCommands } from "../../../ecosystem/shell.ts";
import { callOf, openTasks } from "../../../ecosystem/tasks/index.ts";
import { packageScripts } from "../../../ecosystem/tasks/scripts.ts";
import { toPosix } from "../../../project/paths.ts";
import { readText } from "../../../project/text.ts";

const MAX_SCRIPT_DEPTH = 4;

/** A line with some of its commands written anew. Variables and redirections stay where they are. */
export function rewritten(line: string, rewrite: (command: SimpleCommand, text: string) => string): string {
  let result = "";
  let done = 0;

  // A command in a substitution is part of the text of the command around it.
  for (const command of simpleCommands(line).sort((a, b) => a.start - b.start)) {
    const { start, end } = command;
    if (start < done) continue;

    result += line.slice(done, start) + rewrite(command, line.slice(start, end));
    done = end;
  }
  return result + line.slice(done);
}

/** A line with each of the folder's package scripts written out in place of its call, `depth` calls deep. */
export function expandScripts(line: string, folder: string, depth = MAX_SCRIPT_DEPTH): string {
  if (depth === 0 || simpleCommands(line).some(({ words }) => words[0] === "cd")) return line;

  const tasks = openTasks({ read: readText, readers: [packageScripts] }).declaredIn(toPosix(folder));
  return rewritten(line, ({ words, written }, text) => {
    const call = callOf(words);
    const isHere = call?.runner === "package" && call.names.length === 1 && !call.packages && !call.folder;
    const script = isHere && tasks.find(({ name }) => name === call.names[0])?.steps[0];
    if (!script) return text;

    // The arguments are kept as they were written, so that the shell still expands them.
    const args = call.args.length > 0 ? written.slice(-call.args.length) : [];
    return expandScripts([script.text, ...args].join(" "), folder, depth - 1);
  });
}

/** PATH as a package manager gives it to a script: first the programs of this folder, and of each one above. */
export function scriptPath(folder: string, inherited = process.env.PATH): string {
  const parent = path.dirname(folder);
  const rest = parent === folder ? inherited : scriptPath(parent, inherited);
  return [path.join(folder, "node_modules", ".bin"), rest].join(path.delimiter);
}
