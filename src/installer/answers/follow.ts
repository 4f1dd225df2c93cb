import { existsSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { simpleCommands } from "../../ecosystem/shell.ts";
import { type Config, configWith, type Project } from "../../project/config/index.ts";
import { COMMAND_KINDS, type CommandKind, type Workspace } from "../../project/config/workspaces.ts";
import { recovering } from "../../project/errors.ts";
import { asJson } from "../../project/json/parse.ts";
import type { Chosen } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { someOf } from "../../project/text.ts";
import { missingTarget } from "../../runtime/doctor/targets.ts";
import { GENERIC } from "../detect/catalogue.ts";
import type { Notice } from "../reconcile/changes.ts";
import { commandKey, mergeProposal, type ProposedAnswers } from "./proposal.ts";

const NAMED_CLASHES = 3;

interface Detection {
  /** What it proposed last time, if that is on record. */
  former?: ProposedAnswers;
  proposed: ProposedAnswers;
  chosen: Chosen;
  /** The user asked to detect afresh, which overrules the saved stacks and proposes the rules again. */
  isAfresh: boolean;
  /** Without an install, the config was written by hand or copied in. */
  isInstalled: boolean;
}

interface Followed {
  config: Config;
  /** The next run's `former`. */
  proposal: ProposedAnswers;
  notices: Notice[];
}

/** The saved answers with what detection has changed since its last run. Where the user edited them, the edit stays. */
export function followProject(project: Project, detection: Detection): Followed {
  const { former, proposed, chosen, isAfresh, isInstalled } = detection;
  const { root, config: saved } = project;
  const seen = configWith(proposed);
  const recorded = former ? configWith(former) : assumeFormer(project, seen, isInstalled);

  const proposal = isAfresh ? proposed : { ...proposed, ...asJson(standingRules(recorded, seen)) };

  const workspaces = recorded.workspaces.map((workspace) => {
    const own = saved.workspaces.find(({ path }) => path === workspace.path);
    if (!own) return workspace;

    // A workspace whose folder is gone counts as unedited, so that the merge drops it.
    if (isGone(root, own, seen)) return own;
    return { ...withoutChosen(workspace, own, chosen), stacks: isAfresh ? own.stacks : workspace.stacks };
  });

  const base = asJson({ ...recorded, workspaces });
  const { fields, clashes } = mergeProposal(base, asJson(saved), asJson(configWith(proposal)));
  const config = configWith(fields);

  const isNews = clashes.length > 0 && (isAfresh || !isDeepStrictEqual(asJson(config), asJson(saved)));
  const kept = `your edits stay where detection now proposes something else: ${someOf(clashes, NAMED_CLASHES)}`;
  const messages = [...(isNews ? [kept] : []), ...deadCommands({ root, config })];
  return { config, proposal, notices: messages.map((message) => ({ path: PATHS.config, message })) };
}

/**
 * Detection proposes only rules that the code keeps, so following it freely would let a violation end its rule. Rules
 * therefore come only with a new stack or workspace, and go only with one that has gone.
 */
function standingRules(recorded: Config, seen: Config): Pick<Config, "layers" | "boundaries" | "structure"> {
  const stacksOf = ({ workspaces }: Config): string[] =>
    workspaces.flatMap(({ path, stacks }) => stacks.filter((id) => id !== GENERIC).map((id) => `${path}:${id}`));
  const [before, now] = [stacksOf(recorded), stacksOf(seen)];

  const kept = before.every((stack) => now.includes(stack)) ? recorded : seen;
  const added = now.every((stack) => before.includes(stack)) ? kept : seen;
  return {
    // Layers are proposed afresh from today's folders, so two proposals would overlap.
    layers: kept.layers.length > 0 ? kept.layers : added.layers,
    boundaries: withNew(kept.boundaries, added.boundaries),
    structure: withNew(kept.structure, added.structure),
  };
}

function withNew<T>(rules: readonly T[], others: readonly T[]): T[] {
  return [...rules, ...others.filter((other) => !rules.some((rule) => isDeepStrictEqual(rule, other)))];
}

/** A command that the user gave stays theirs even where detection proposed the same. An empty base makes it count as an edit. */
function withoutChosen(workspace: Workspace, own: Workspace, { commands = [] }: Chosen): Workspace {
  const given = COMMAND_KINDS.filter(
    (kind) => commands.includes(commandKey(own.path, kind)) && own.commands[kind] === workspace.commands[kind],
  );
  return { ...workspace, commands: { ...workspace.commands, ...Object.fromEntries(given.map((kind) => [kind, ""])) } };
}

/**
 * A stand-in for the last proposal, where none is on record. Any saved value may be the user's edit, so it holds only what
 * is plainly out of date: workspaces that are gone, and commands whose script is gone.
 */
function assumeFormer({ root, config }: Project, seen: Config, isInstalled: boolean): Config {
  const workspaces = config.workspaces.flatMap((workspace): Workspace[] => {
    if (isInstalled && isGone(root, workspace, seen)) return [workspace];
    if (!seen.workspaces.some(({ path }) => path === workspace.path)) return [];

    const dead = COMMAND_KINDS.filter((kind) => isInstalled && whyDead(root, workspace, kind));
    const commands = Object.fromEntries(dead.map((kind) => [kind, workspace.commands[kind]]));
    return [{ path: workspace.path, stacks: workspace.stacks.filter((id) => id === GENERIC), commands }];
  });
  return { ...seen, workspaces };
}

function deadCommands({ root, config }: Project): string[] {
  return config.workspaces.flatMap((workspace) =>
    COMMAND_KINDS.flatMap((kind) => {
      const cause = whyDead(root, workspace, kind);
      return cause ? `your ${kind} command \`${workspace.commands[kind]}\` stays, but ${cause}. Correct it there` : [];
    }),
  );
}

/** Only the first part of a command is looked at, since a later one may run in another folder. */
function whyDead(root: string, workspace: Workspace, kind: CommandKind): string | undefined {
  const [first] = simpleCommands(workspace.commands[kind] ?? "");
  const folder = path.join(root, workspace.path);
  if (!first || !existsSync(folder)) return undefined;

  return recovering(
    () => missingTarget(first.words, folder, root),
    () => undefined,
  );
}

/** A workspace that --stack asked for is seen before it has a folder. */
function isGone(root: string, { path: folder }: Workspace, seen: Config): boolean {
  return !existsSync(path.join(root, folder)) && !seen.workspaces.some((workspace) => workspace.path === folder);
}
