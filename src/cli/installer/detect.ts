import { existsSync } from "node:fs";
import path from "node:path";
import { openTeamFiles } from "../../installer/answers/team-files.ts";
import { openAssets } from "../../installer/assets.ts";
import { describeCommands } from "../../installer/detect/commands/describe.ts";
import type { Facts, StackFile } from "../../installer/detect/index.ts";
import { detect } from "../../installer/detect/index.ts";
import { openProject } from "../../project/config/index.ts";
import { PATHS } from "../../project/paths.ts";
import { chosenFolder } from "../folder.ts";
import { JSON_FLAG } from "../options.ts";
import { paint, print, printJson, table } from "../output.ts";
import { GROUPS, type Registrar } from "../program.ts";

const detectCommand: Registrar = (program, context) => {
  program
    .command("detect [dir]")
    .description("Show the stacks, package managers and commands of a repository")
    .helpGroup(GROUPS.install)
    .option(...JSON_FLAG)
    .action(async (dir: string | undefined, options: { json?: boolean }) => {
      const root = chosenFolder(dir, context, { mustExist: true });
      const { proposal: _, ...facts } = await detect(root, openAssets(), { stackFiles: savedStackFiles(root) });

      if (options.json) printJson({ ok: true, ...facts });
      else printFacts(facts);
    });
};

/** The team's own profiles, in a repository whose config names some. */
function savedStackFiles(root: string): StackFile[] {
  if (!existsSync(path.join(root, PATHS.config))) return [];

  const { read } = openTeamFiles(root);
  return (openProject(root).config.stackFiles ?? []).map((file) => ({ path: file, text: read(file) }));
}

function printFacts(facts: Omit<Facts, "proposal">): void {
  print(paint("bold", facts.name));
  for (const workspace of facts.workspaces) {
    const manager = workspace.packageManager ? ` (${workspace.packageManager})` : "";
    print(`\n${paint("cyan", workspace.path)}  ${workspace.stacks.join(", ")}${manager}`);
    print(describeCommands(workspace, facts.missing, (text) => paint("dim", text)).join("\n"));
  }

  print();
  print(
    table([
      ["Hook manager", facts.hookManager ?? "none"],
      ["Agent clients", facts.agents.join(", ") || "none"],
      ["CI", facts.ci.join(", ") || "none"],
      ...facts.unread.map((file) => ["Not read", `${file}: it is not UTF-8 text`]),
    ]),
  );
}

export const detectCommands: Registrar[] = [detectCommand];
