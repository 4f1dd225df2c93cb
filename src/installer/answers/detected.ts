import { openTree } from "../../ecosystem/tree.ts";
import { type Config, configWith } from "../../project/config/index.ts";
import type { Workspace } from "../../project/config/workspaces.ts";
import { asJson } from "../../project/json/parse.ts";
import { keptRules } from "../architecture/kept.ts";
import { proposeLayers } from "../architecture/layers.ts";
import { findBiome } from "../detect/biome.ts";
import { type Facts, proposeConfig } from "../detect/index.ts";
import type { ProposedAnswers } from "./proposal.ts";

/** The default answers for a repository with no harness yet. */
export function firstConfig(facts: Facts, proposal: ProposedAnswers): Config {
  return configWith({
    name: facts.name,
    agents: facts.agents.length > 0 ? facts.agents : undefined,
    ci: facts.ci.includes("gitlab") && !facts.ci.includes("github") ? "gitlab" : "github",
    adopt: true,
    ...proposal,
  });
}

export function proposalFrom(facts: Facts, root: string, files: readonly string[]): ProposedAnswers {
  const { hookManager, hookManagerFile, workspaces } = facts;
  const tree = openTree(root, files);
  const guessed = { layers: proposeLayers(tree, workspaces), boundaries: facts.proposal.boundaries };

  return asJson({
    ...proposeConfig(facts),
    hookManager,
    hookManagerFile,
    ...keptRules(root, tree, guessed),
    biome: findBiome(tree),
    packageScope: needsPackageScope(workspaces, tree.allPaths()) || undefined,
  });
}

/** Not where another product has scripts in .harness/, since it would change how Node loads them. */
function needsPackageScope(workspaces: readonly Workspace[], files: ReadonlySet<string>): boolean {
  const isNode =
    files.has("package.json") || workspaces.some(({ path, stacks }) => path === "." && stacks.includes("node"));
  return isNode && ![...files].some((file) => /^\.harness\/.*\.[jt]s$/.test(file));
}
