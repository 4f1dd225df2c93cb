import type { Config } from "../../project/config/index.ts";
import { COMMAND_KINDS, type Workspace } from "../../project/config/workspaces.ts";
import { counted } from "../../project/text.ts";
import { withCommand } from "../answers/flags.ts";
import { defaultAnswers } from "../defaults.ts";
import { GENERIC } from "../detect/catalogue.ts";
import { describeCommands } from "../detect/commands/describe.ts";
import { type Facts, listStacks } from "../detect/index.ts";
import type { Session } from "../session.ts";
import { askText, pickOne, search, showNote, showPages } from "./prompts.ts";
import { clipped, rowsAbove } from "./screen.ts";

const CHOICES = [
  { value: "yes", label: "Yes", hint: "you can edit .harness/config.yaml later" },
  { value: "stacks", label: "Change the stacks", hint: "languages and frameworks" },
  { value: "commands", label: "Change the commands", hint: COMMAND_KINDS.join(", ") },
  { value: "name", label: "Change the name", hint: "used in headings" },
];
const SHOW_ALL = { value: "all", label: "Show every workspace", hint: "with its commands" };

/** Shows the workspaces and lets the user correct them. With `settled`, flags have already answered. */
export async function confirmDetection(
  session: Session,
  proposed: Config,
  facts: Facts,
  settled: boolean,
): Promise<Config> {
  for (let config = proposed; ; ) {
    const whole = describe(config, facts);
    const rows = rowsAbove(CHOICES.length + 1);
    const fits = whole.length <= rows;
    const lines = fits ? whole : summarize(config, facts, rows);
    showNote(lines.map(clipped).join("\n"), session.saved ? "Saved answers" : "Detected");
    if (settled) return config;

    const choice = await pickOne("Is this right?", fits ? CHOICES : [...CHOICES, SHOW_ALL]);
    if (choice === "yes") return config;
    if (choice === "all") await showPages("Workspaces", whole);
    if (choice === "stacks") config = await correctStacks(session, config);
    if (choice === "commands") config = await correctCommands(session, config);
    if (choice === "name") config = { ...config, name: (await askText("Project name", config.name)) || config.name };
  }
}

async function correctStacks(session: Session, config: Config): Promise<Config> {
  const options = listStacks(session.assets).map(({ id, title }) => ({ value: id, label: title, hint: id }));
  // Only a project with no stack at all is generic, so that one does not stay chosen.
  const current = options
    .map(({ value }) => value)
    .filter((id) => id !== GENERIC && config.workspaces.some(({ stacks }) => stacks.includes(id)));

  const ids = await search("Which stacks? Type to search, Tab to select.", options, current);
  const corrected = await defaultAnswers(session, [...ids, ...(config.stackFiles ?? [])].join(","));
  return { ...corrected.config, name: config.name };
}

async function correctCommands({ proposals }: Session, config: Config): Promise<Config> {
  const options = config.workspaces.map(({ path, stacks }) => ({ value: path, label: path, hint: stacks.join(", ") }));
  const folder = options.length > 1 ? await pickOne("Which workspace?", options) : (options[0]?.value ?? ".");
  const commands = config.workspaces.find(({ path }) => path === folder)?.commands ?? {};

  let corrected = config;
  for (const kind of COMMAND_KINDS) {
    const command = await askText(`The ${kind} command; empty if there is none`, commands[kind] ?? "");
    if (command.trim() !== (commands[kind] ?? "")) proposals.chooseCommand(folder, kind);
    corrected = withCommand(corrected, folder, kind, command);
  }
  return corrected;
}

function describe(config: Config, { missing }: Facts): string[] {
  return [titleOf(config), ...config.workspaces.flatMap((each) => ["", heading(each), ...commandLines(each, missing)])];
}

/** The first workspace in full, and the others by name for as long as there are rows. */
function summarize(config: Config, { missing }: Facts, rows: number): string[] {
  const [first, ...others] = config.workspaces;
  const top = [titleOf(config), ...(first ? [heading(first), ...commandLines(first, missing)] : [])];
  if (top.length + others.length <= rows) return [...top, ...others.map(heading)];

  const named = others.slice(0, Math.max(rows - top.length - 1, 0));
  return [...top, ...named.map(heading), `and ${counted(others.length - named.length, "more workspace")}`];
}

function titleOf({ name, hookManager }: Config): string {
  return hookManager ? `${name}, with ${hookManager} for git hooks` : name;
}

function heading({ path, stacks, packageManager }: Workspace): string {
  return `${path === "." ? "" : `${path}: `}${stacks.join(", ")}${packageManager ? ` (${packageManager})` : ""}`;
}

function commandLines(workspace: Workspace, missing: Facts["missing"]): string[] {
  return describeCommands(workspace, missing, (text) => `(${text})`);
}
