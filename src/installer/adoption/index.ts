// Adoption carries what the team keeps for one client to the others. The originals are only read, anew on every run.

import { claude } from "../../ecosystem/clients/claude.ts";
import type { ItemKind } from "../../ecosystem/clients/client.ts";
import { clientNamed } from "../../ecosystem/clients/index.ts";
import { CLIENT_IDS, type ClientId, FROM_LEVEL } from "../../project/config/answers.ts";
import type { Config } from "../../project/config/index.ts";
import { PATHS } from "../../project/paths.ts";
import { sameName } from "../../project/record-files.ts";
import { type Share, type Shares, toSubagent } from "../clients/library.ts";
import type { Artifact } from "../plan/artifact.ts";
import type { Notice } from "../reconcile/changes.ts";
import type { Repository } from "../reconcile/disk.ts";
import { folderOfHome, SHARED_HOMES } from "./homes.ts";
import { leftNotices, personalFiles, tally } from "./report.ts";
import { driftedRules, findRules, findStandingRules, standsFor } from "./rules.ts";
import { carryServers } from "./servers.ts";
import { allOf, claudeItems, findLacking, findLackingByName } from "./shares.ts";
import { copySkill, skillsIn } from "./skills.ts";
import { type Left, openTeamView } from "./team-view.ts";

export interface Adoption {
  /** What goes under .agents/: copies of skills, and entries in the list of MCP servers. */
  artifacts: Artifact[];
  shares: Shares;
  /** What is carried, in a short line for each place. */
  summary: string[];
  /** What is not, and why. */
  notices: Notice[];
}

const NOTHING: Adoption = { artifacts: [], shares: {}, summary: [], notices: [] };

/** `planned` is what else this run writes, whose names are taken. */
export function planAdoption(repository: Repository, config: Config, planned: readonly Artifact[] = []): Adoption {
  if (!config.adopt || config.level < FROM_LEVEL.skills) return NOTHING;

  const view = openTeamView(repository);
  const ids = CLIENT_IDS.filter((id) => config.agents.includes(id));
  const left: Left[] = [];

  const standing = findStandingRules(view);
  const originals = findRules(view, [...namesIn(planned, "rules"), ...standing.map(({ name }) => name)], left);
  const comparison = { kind: "rules", originals, standing, standsFor } as const;
  const rules = findLacking(ids, comparison);

  for (const rule of ids.includes("copilot") ? allOf(findLacking(["copilot"], comparison)) : []) {
    rule.servesCopilot = true;
  }

  const withSubagents = ids.filter((id) => clientNamed(id).subagents);
  const subagents = findLackingByName(view, withSubagents, "subagents", claudeItems(view, "subagents", left));
  const commands = findLackingByName(view, ids, "commands", claudeItems(view, "commands", left));

  const claudeSkills = skillsIn(view, claude.skills).filter(
    ({ name }) => !namesIn(planned, "skills").some((ours) => sameName(ours, name)),
  );
  const skills = allOf(findLackingByName(view, ids, "skills", claudeSkills))
    .map((skill) => ({ ...skill, copies: copySkill(skill, left) }))
    .filter(({ copies }) => copies.length > 0);

  const servers = carryServers(view, ids, left);

  const shareOf = (id: ClientId): Share => ({
    rules: rules.get(id) ?? [],
    subagents: (subagents.get(id) ?? []).map(toSubagent),
    commands: commands.get(id) ?? [],
    ownServers: servers.heldBy(id),
  });

  return {
    artifacts: [...skills.flatMap(({ copies }) => copies), ...servers.artifacts],
    shares: Object.fromEntries(ids.map((id) => [id, shareOf(id)])),
    summary: [
      ...tally("rule", allOf(rules)),
      ...tally("skill", skills),
      ...tally("subagent", allOf(subagents)),
      ...tally("command", allOf(commands)),
      ...tally("MCP server", servers.carried),
    ],
    notices: leftNotices(ids, [...left, ...driftedRules(originals), ...personalFiles(repository.disk.root)]),
  };
}

/** What adoption would carry if it were on. */
export function adoptable(repository: Repository, config: Config): string[] {
  return planAdoption(repository, { ...config, adopt: true }).summary;
}

/** Says what is carried when adoption starts, and offers it to an install that has never been asked. */
export function adoptionNotices(repository: Repository, config: Config, saved: Config | undefined): Notice[] {
  const found = config.adopt === false || (config.adopt && saved?.adopt) ? [] : adoptable(repository, config);
  if (found.length === 0) return [];

  const message = config.adopt
    ? `Carried to your other clients: ${found.join(", ")}. The originals remain the source`
    : `Not every client gets ${found.join(", ")}. --adopt carries them over, and --no-adopt ends this note`;
  return [{ path: config.adopt ? undefined : PATHS.config, message }];
}

function namesIn(planned: readonly Artifact[], kind: ItemKind): string[] {
  const folder = `${folderOfHome(SHARED_HOMES[kind])}/`;
  const inside = planned.flatMap(({ path }) => (path.startsWith(folder) ? path.slice(folder.length) : []));
  return inside.map((path) => path.replace(/\/.*|\.md$/, ""));
}
