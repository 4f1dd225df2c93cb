import { clientNamed } from "../../../ecosystem/clients/index.ts";
import { AGENTS_FILE } from "../../../ecosystem/clients/instruction-files.ts";
import { groupsOf } from "../../../project/collections.ts";
import { chosenPacks, FROM_LEVEL } from "../../../project/config/answers.ts";
import type { Config } from "../../../project/config/index.ts";
import type { Topic } from "../../../project/config/instructions.ts";
import { COMMAND_KINDS, type CommandKind, type Workspace } from "../../../project/config/workspaces.ts";
import { code, withoutLineEnds } from "../../../project/markdown.ts";
import { CLI, PATHS } from "../../../project/paths.ts";
import { counted } from "../../../project/text.ts";
import type { Catalogue } from "../../detect/catalogue.ts";
import type { Artifact, PlanInput } from "../artifact.ts";
import { catalogueFor, mainStacks, profilesOf, withoutSamples } from "../stacks.ts";
import { adoptStarters } from "../starters.ts";
import { folderName, listed } from "./markdown.ts";
import { managerUse } from "./package-managers.ts";
import { ruleLines } from "./rules.ts";

/** The block is read on every turn, and shares its budget with the descriptions of skills and subagents. */
export const MOST_CHARACTERS = 2300;
const MOST_LINES = 54;
const MOST_NAME_CHARACTERS = 100;
const MOST_FOLDERS_IN_A_LINE = 5;

const LABELS: Record<CommandKind, string> = {
  test: "Test",
  lint: "Lint",
  typecheck: "Typecheck",
  format: "Format check",
  build: "Build",
};

const ON_A_MISSING_COMMAND = "Where a command is missing, say that the check was not run. Do not make one up.";

type Section = "commands" | "workspaces" | "layout" | "constraints";

interface Line {
  section: Section;
  text: string;
}

export function planInstructions(input: PlanInput): Artifact[] {
  const config = adoptStarters(input);
  const catalogue = catalogueFor(input);
  const main = config.workspaces.find(({ path }) => path === ".");
  const described = withoutSamples(config.workspaces);
  const groups = workspaceGroups(
    described.filter((workspace) => workspace !== main),
    catalogue,
  );

  const isOursToSay = (topic: Topic): boolean => !isCovered(topic, config);
  const saysCommands = isOursToSay("commands");
  // The layout has only the root's own folders, which would mislead without the list of workspaces beside it.
  const saysLayout = isOursToSay("layout") && (saysCommands || groups.length === 0);
  const hasSkills = config.level >= FROM_LEVEL.skills;
  const kinds = (workspace: Workspace): CommandKind[] => kindsToList(workspace, config);

  // Most needed first: what does not fit is left out from the end.
  const lines = [
    ...inSection("commands", saysCommands && main ? commandItems(main, kinds(main)) : []),
    ...inSection("constraints", constraintLines(config)),
    ...inSection(
      "workspaces",
      saysCommands ? groups.map((group) => workspaceLine(group, kinds(group[0]), catalogue)) : [],
    ),
    ...inSection("layout", saysLayout ? layoutLines(config) : []),
    ...inSection("constraints", hasSkills ? [] : ruleLines(config.workspaces, catalogue)),
  ];

  function render(kept: Line[], isCut: boolean): string {
    const textsOf = (section: Section): string[] =>
      kept.flatMap((line) => (line.section === section ? withoutLineEnds(line.text) : []));
    const workspaces = textsOf("workspaces");
    const isPartial =
      isCut ||
      described.length < config.workspaces.length ||
      groups.some((group) => group.length > MOST_FOLDERS_IN_A_LINE);

    return input.assets.render("context/agents.md.hbs", {
      summary: isOursToSay("summary") && summary(config.name, config.workspaces, catalogue),
      commands: textsOf("commands"),
      hasWorkspaces: saysCommands && config.workspaces.some((workspace) => workspace !== main),
      workspaces,
      more: isPartial && `All ${counted(config.workspaces.length, "workspace")} are in ${code(PATHS.config)}.`,
      layout: textsOf("layout"),
      constraints: textsOf("constraints"),
      hasSkills,
      hasCore: hasSkills && chosenPacks(config).includes("core"),
      stopHook: provesAtStop(config),
      cli: CLI,
      config: PATHS.config,
    });
  }

  const kept: Line[] = [];
  for (const line of lines) {
    const text = render([...kept, line], true);
    if (text.length <= MOST_CHARACTERS && text.split("\n").length <= MOST_LINES) kept.push(line);
  }

  const isCut = lines.some((line) => line.section === "workspaces" && !kept.includes(line));
  // A pack's lines are outside the budget: a team that wrote one would not learn that it was left out.
  const fromPacks = inSection("constraints", [...new Set(input.packs?.flatMap(({ constraints }) => constraints))]);
  return [{ policy: "block", path: AGENTS_FILE, content: render([...kept, ...fromPacks], isCut) }];
}

/** Whether a hook runs the tests when the agent stops, so that a small change needs no command. */
export function provesAtStop({ level, hooks }: Config): boolean {
  return level >= FROM_LEVEL.agentHooks && hooks?.stopTests !== false;
}

function inSection(section: Section, texts: string[]): Line[] {
  return texts.map((text) => ({ section, text }));
}

function summary(name: string, workspaces: Workspace[], catalogue: Catalogue): string {
  const project = code([...name].slice(0, MOST_NAME_CHARACTERS).join(""));
  const titles = mainStacks(workspaces).map((id) => catalogue.title(id));
  return titles.length === 0 ? `This is ${project}.` : `This is ${project}, built with ${listed(titles, 8)}.`;
}

function commandItems({ commands }: Workspace, kinds: CommandKind[]): string[] {
  if (COMMAND_KINDS.every((kind) => kinds.includes(kind) && !commands[kind])) return ["There are none yet."];

  return kinds.map((kind) => `${LABELS[kind]}: ${commands[kind] ? code(commands[kind]) : "missing"}`);
}

/** Workspaces with the same commands share a line. Applications come before libraries. */
function workspaceGroups(workspaces: Workspace[], catalogue: Catalogue): [Workspace, ...Workspace[]][] {
  const isApplication = (workspace: Workspace): number => Number(frameworksOf(workspace, catalogue).length > 0);
  const ordered = workspaces.toSorted((a, b) => isApplication(b) - isApplication(a));
  return groupsOf(ordered, ({ commands }) => JSON.stringify(COMMAND_KINDS.map((kind) => commands[kind])));
}

function frameworksOf({ stacks }: Workspace, catalogue: Catalogue): string[] {
  return profilesOf(stacks, catalogue).flatMap(({ id, kind }) => (kind === "framework" ? catalogue.title(id) : []));
}

function workspaceLine(group: [Workspace, ...Workspace[]], kinds: CommandKind[], catalogue: Catalogue): string {
  const folders = group.map((workspace) => {
    const [framework] = frameworksOf(workspace, catalogue);
    return `${folderName(workspace.path)}${framework ? ` (${framework})` : ""}`;
  });

  const { commands } = group[0];
  const present = COMMAND_KINDS.flatMap((kind) => (commands[kind] ? `${kind} ${code(commands[kind])}` : []));
  const missing = kinds.filter((kind) => !commands[kind]);
  const parts = [present.join(", "), missing.length > 0 ? `missing ${missing.join(", ")}` : ""];
  return `${listed(folders, MOST_FOLDERS_IN_A_LINE)}: ${present.length > 0 ? parts.filter(Boolean).join("; ") : "no commands"}`;
}

function layoutLines({ layout = {} }: Config): string[] {
  const groups = groupsOf(Object.entries(layout), ([, purpose]) => purpose);
  return groups.map((group) => `${group.map(([path]) => folderName(path)).join(", ")}: ${group[0][1]}`);
}

function constraintLines(config: Config): string[] {
  const { workspaces, layers, constraints = [], teamInstructions: { guides = [] } = {} } = config;
  const saysCommands = !isCovered("commands", config);
  // Where the team lists its own commands, those show the package manager.
  const managers = saysCommands && !isCovered("dependencies", config) && managerUse(workspaces);
  const lacksCommands = workspaces.some((each) => kindsToList(each, config).some((kind) => !each.commands[kind]));

  return [
    ...(managers ? [`Change dependencies with ${managers}, and never edit a lockfile by hand.`] : []),
    ...(saysCommands && lacksCommands ? [ON_A_MISSING_COMMAND] : []),
    ...constraints,
    ...(guides.length > 0 ? [`Before a change of design, read ${listed(guides.map(code))}.`] : []),
    ...(layers.length > 0 ? [layerLine(layers)] : []),
  ];
}

function layerLine(layers: Config["layers"]): string {
  const steps = layers.some(({ optionalLogic }) => optionalLogic) ? "" : " one step at a time";
  return `Imports go from presentation to logic to data,${steps} and never back. The folders are under \`layers\` in ${code(PATHS.config)}.`;
}

/** The team's text takes the place of ours only where every chosen client gets it. */
function isCovered(topic: Topic, { teamInstructions, agents, adopt, level }: Config): boolean {
  const file = teamInstructions?.covers?.[topic];
  if (file === undefined) return false;

  const isCarried = adopt === true && level >= FROM_LEVEL.skills;
  return file === AGENTS_FILE || isCarried || agents.every((id) => clientNamed(id).loads.files.includes(file));
}

/**
 * A command is not called missing where that could be untrue: the team says not to run it, or the root has one with
 * the same package manager, such as one `eslint` for every package.
 */
function kindsToList({ commands, packageManager }: Workspace, { teamInstructions, workspaces }: Config): CommandKind[] {
  const root = workspaces.find((each) => each.path === "." && each.packageManager === packageManager);
  const isMissing = (kind: CommandKind): boolean =>
    !root?.commands[kind] && !teamInstructions?.notToRun?.includes(kind);

  return COMMAND_KINDS.filter((kind) => commands[kind] || isMissing(kind));
}
