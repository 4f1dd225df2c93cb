import { existsSync } from "node:fs";
import path from "node:path";
import type { Project } from "../../project/config/index.ts";
import { parseJson } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";
import { findProgram } from "../process/run.ts";
import { recordOf } from "../settings/json.ts";
import { failed, type Probe, passed, skipped } from "./probe.ts";

const SHELL_WORDS = new Set(
  "test [ [[ echo printf true false exit export set . source if then else fi for do done".split(" "),
);
const SCRIPT_CALL =
  /^(?:(?:npm|pnpm|yarn|bun) run(?:-script)?(?: --?silent| -s)?|(?:npm|pnpm|yarn)(?= test\b)) ([^\s-]\S*)(?!.*(?:--workspace|--if-present| -w\b))/;

/** Looks for what each workspace's commands start. They are never run. */
export function probeCommands({ root, config }: Project, ci: boolean): Probe[] {
  const probes = config.workspaces.flatMap((workspace) =>
    Object.entries(workspace.commands).map(([kind, command]) => {
      const id = `command:${workspace.path === "." ? "" : `${workspace.path}:`}${kind}`;
      const problem = missingPart(command ?? "", root, path.join(root, workspace.path), ci);
      if (problem)
        return failed(
          id,
          `\`${command}\`: ${problem}.`,
          `Install or restore it, or correct the command in ${PATHS.config}.`,
        );

      const wasChecked = !ci || SCRIPT_CALL.test(command ?? "");
      return wasChecked
        ? passed(id, `Found \`${command}\`.`)
        : skipped(id, `\`${command}\` needs the project's toolchain.`);
    }),
  );
  return probes.length > 0 ? probes : [skipped("command", "No commands are configured.")];
}

function missingPart(command: string, root: string, workspace: string, ci: boolean): string | undefined {
  let folder = workspace;
  if (!existsSync(folder)) return "its folder does not exist";

  for (const step of command.match(/(?:"[^"]*"|'[^']*'|>&|[^;&|\n])+/g) ?? []) {
    const line = step.replace(/^[\s(!]*(\w+=\S*\s+)*/, "").replace(/[\s)]+$/, "");
    const [program = "", argument = ""] = (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/["']/g, ""));
    const script = SCRIPT_CALL.exec(line)?.[1];

    if (program === "cd") folder = path.resolve(folder, argument);
    else if (script !== undefined && !hasScript(folder, script)) return `package.json has no script "${script}"`;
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
