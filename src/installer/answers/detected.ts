import { isDeepStrictEqual } from "node:util";
import { type Config, configWith } from "../../project/config/index.ts";
import { COMMAND_KINDS, type Workspace } from "../../project/config/workspaces.ts";
import { proposeLayers } from "../architecture/layers.ts";
import { findBiome } from "../detect/biome.ts";
import { type Facts, proposeConfig } from "../detect/index.ts";
import type { Notice } from "../reconcile/changes.ts";

const SHOWN_DIFFERENCES = 5;

interface Listing {
  root: string;
  files: string[];
}

/** The default answers for a repository with no harness yet. */
export function firstConfig(facts: Facts, repository: Listing): Config {
  return configWith({
    name: facts.name,
    agents: facts.agents.length > 0 ? facts.agents : undefined,
    ci: facts.ci.includes("gitlab") && !facts.ci.includes("github") ? "gitlab" : "github",
    ...detectedFields(facts, repository),
  });
}

/** The saved answers with new stacks. `former` is what the old stacks gave, whose unedited rules go with them. */
export function withDetected(saved: Config, facts: Facts, former: Facts, repository: Listing): Config {
  const [now, then] = [configWith(detectedFields(facts, repository)), configWith(detectedFields(former, repository))];

  return configWith({
    ...saved,
    ...detectedFields(facts, repository),
    layers: saved.layers.length > 0 ? saved.layers : now.layers,
    boundaries: exchange(saved.boundaries, then.boundaries, now.boundaries),
    structure: exchange(saved.structure, then.structure, now.structure),
  });
}

/** What detection sees that the saved answers do not say. It only proposes, so nothing changes. */
export function detectionNotices(config: Config, facts: Facts): Notice[] {
  const gone = config.workspaces.filter(({ path }) => !facts.workspaces.some((seen) => seen.path === path));
  const differences = [
    ...facts.workspaces.flatMap((seen) =>
      differencesIn(
        seen,
        config.workspaces.find(({ path }) => path === seen.path),
      ),
    ),
    ...gone.map(({ path }) => `no workspace in ${path}`),
    ...(facts.hookManager === config.hookManager ? [] : [`${facts.hookManager ?? "no"} hook manager`]),
  ];
  if (differences.length === 0) return [];

  const more = differences.length > SHOWN_DIFFERENCES ? ` and ${differences.length - SHOWN_DIFFERENCES} more` : "";
  const seen = differences.slice(0, SHOWN_DIFFERENCES).join("; ");
  return [{ message: `Detection now sees ${seen}${more}. The saved answers stand; --stack auto takes these.` }];
}

function detectedFields(facts: Facts, repository: Listing): Partial<Config> {
  const { hookManager, hookManagerFile, workspaces } = facts;
  return {
    ...proposeConfig(facts),
    hookManager,
    hookManagerFile,
    layers: proposeLayers(repository.files, workspaces),
    biome: findBiome(repository.root, repository.files),
  };
}

function exchange<T>(saved: T[], former: T[], proposed: T[]): T[] {
  const has = (rules: T[], rule: T): boolean => rules.some((other) => isDeepStrictEqual(other, rule));

  const kept = saved.filter((rule) => has(proposed, rule) || !has(former, rule));
  return [...kept, ...proposed.filter((rule) => !has(former, rule) && !has(kept, rule))];
}

function differencesIn(seen: Workspace, saved: Workspace | undefined): string[] {
  const place = seen.path === "." ? "" : ` in ${seen.path}`;
  if (!saved) return [`a new workspace${place} (${seen.stacks.join(", ")})`];

  const commands = COMMAND_KINDS.filter((kind) => seen.commands[kind] && seen.commands[kind] !== saved.commands[kind]);
  return [
    ...(isDeepStrictEqual(seen.stacks, saved.stacks) ? [] : [`stacks ${seen.stacks.join(", ")}`]),
    ...(seen.packageManager && seen.packageManager !== saved.packageManager ? [seen.packageManager] : []),
    ...commands.map((kind) => `${kind}: \`${seen.commands[kind]}\``),
  ].map((difference) => difference + place);
}
