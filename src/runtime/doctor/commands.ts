import { existsSync } from "node:fs";
import path from "node:path";
import type { Project } from "../../project/config/index.ts";
import { parseJson, recordOf } from "../../project/json/parse.ts";
import { PATHS, relativeTo } from "../../project/paths.ts";
import { readText, someOf } from "../../project/text.ts";
import { findProgram } from "../process/run.ts";
import { failed, type Probe, passed, skipped } from "./probe.ts";

const SHELL_WORDS = new Set(
  "test [ [[ echo printf true false exit export set . source if then else fi for do done".split(" "),
);
/** Without `run`, pnpm and yarn also start programs, so only the usual names are taken for scripts. */
const SCRIPT_CALL =
  /^(?:(?:npm|pnpm|yarn|bun) run(?: --silent| -s)?|(?:npm|pnpm|yarn)(?= (?:test|lint|format|typecheck|build)(?:[: ]|$))) ([^\s-]\S*)/;
const SCRIPT_ELSEWHERE = / (--workspaces?|--if-present|--filter|--prefix|-ws?|-r)\b/;
const REMEDY = `Install or restore it, or correct the command in ${PATHS.config}.`;

/** Looks for what each workspace's commands start. They are never run. */
export function probeCommands({ root, config }: Project, ci: boolean): Probe[] {
  const commands = config.workspaces.flatMap((workspace) =>
    Object.entries(workspace.commands).map(([kind, command = ""]) => ({
      id: `command:${workspace.path === "." ? "" : `${workspace.path}:`}${kind}`,
      command,
      problem: missingPart(command, root, workspace.path, ci),
    })),
  );
  if (commands.length === 0) return [skipped("command", "No commands are configured.")];

  return commands.flatMap(({ id, command, problem }) => {
    if (problem === undefined) {
      const wasChecked = !ci || SCRIPT_CALL.test(command);
      return wasChecked ? passed(id, `Found \`${command}\`.`) : skipped(id, `\`${command}\` needs the toolchain.`);
    }

    // One missing package manager would otherwise fail every command of a monorepo.
    const alike = commands.filter((other) => other.problem === problem);
    const needing = someOf([...new Set(alike.map((other) => `\`${other.command}\``))]);
    return alike[0]?.id === id ? failed(id, `${problem}. It is needed by ${needing}.`, REMEDY) : [];
  });
}

function missingPart(command: string, root: string, workspace: string, ci: boolean): string | undefined {
  let folder = path.join(root, workspace);
  if (!existsSync(folder)) return `${workspace} does not exist`;

  for (const step of command.match(/(?:"[^"]*"|'[^']*'|>&|[^;&|\n])+/g) ?? []) {
    const line = step.replace(/^[\s(!]*(\w+=\S*\s+)*/, "").replace(/[\s)]+$/, "");
    const [program = "", argument = ""] = (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/["']/g, ""));
    const script = SCRIPT_ELSEWHERE.test(line) ? undefined : SCRIPT_CALL.exec(line)?.[1];

    if (program === "cd") folder = path.resolve(folder, argument);
    else if (script !== undefined && !hasScript(folder, script))
      return `${relativeTo(root, path.join(folder, "package.json"))} has no script "${script}"`;
    else if (!ci && !isAvailable(program, folder, root)) return `${program} is not installed`;
  }
  return undefined;
}

function hasScript(folder: string, name: string): boolean {
  const file = path.join(folder, "package.json");
  return name in recordOf(recordOf(parseJson(readText(file) ?? "", file)).scripts);
}

function isAvailable(program: string, folder: string, root: string): boolean {
  if (program === "" || program.includes("$") || SHELL_WORDS.has(program)) return true;
  return /[/\\]/.test(program)
    ? existsSync(path.resolve(folder, program))
    : findProgram(program, [folder, root]) !== undefined;
}
