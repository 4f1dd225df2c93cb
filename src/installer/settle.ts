import { planAdoption } from "./adoption/index.ts";
import { planGeneratedMarks } from "./clients/generated.ts";
import { planClients } from "./clients/index.ts";
import { asWritten, withSourceLines } from "./copies.ts";
import { planPackages } from "./packages/index.ts";
import type { Artifact, PlanInput } from "./plan/artifact.ts";
import { planCheckerIgnores, withSkipComments } from "./plan/checker-ignores.ts";
import { planConfigFile } from "./plan/config.ts";
import { keepSeededGuides } from "./plan/context/guides.ts";
import { plan } from "./plan/index.ts";
import { planStarters } from "./plan/starters.ts";
import type { Notice } from "./reconcile/changes.ts";
import { reconcile, retire } from "./reconcile/index.ts";
import type { Reconciled } from "./reconcile/outcome.ts";
import type { ReconcileOptions } from "./reconcile/policy.ts";
import { agentSources } from "./reconcile/sources.ts";
import type { Session } from "./session.ts";

/** What becomes of every path that we plan or own. */
export interface Settled {
  outcomes: Reconciled[];
  ownFolders: string[];
  notices: Notice[];
}

type SettleOptions = Pick<ReconcileOptions, "force" | "resolutions" | "ignored"> & { link: boolean };

/** Plans and reconciles in rounds, because each round's files follow from what the earlier ones will leave on disk. */
export function settleAll(session: Session, input: PlanInput, baseline: Artifact, options: SettleOptions): Settled {
  const { config } = input;
  const { disk, files, team, saved, mergeBases, rebuilding, branchesMerged } = session;
  const owned = session.manifest?.files ?? {};
  const settings = { ...options, mergeBases, rebuilding, branchesMerged, jsonStyle: config.jsonStyle };

  const rendered = withSkipComments(config, plan(input, options));
  const adoption = planAdoption(session, config, rendered);

  const own = [
    ...withSourceLines(disk, owned, adoption.artifacts),
    ...rendered,
    ...team.artifacts(config),
    ...keepSeededGuides(owned),
    baseline,
    planConfigFile(config, saved),
  ];
  const ownSettled = reconcile(disk, own, owned, settings);

  // Clients get copies of what is under .agents/ after merging, so the user's edits and additions reach them all.
  const ownedSources = Object.fromEntries(Object.entries(owned).filter(([file]) => file.startsWith(".agents/")));
  const sources = agentSources(disk, files, [...ownSettled, ...retire(disk, ownedSources, settings, ownSettled)]);
  // A skill that was carried from Claude Code's folder does not go back there.
  const carried = new Set(adoption.artifacts.flatMap(({ policy, path }) => (policy === "entries" ? [] : path)));
  const clients = planClients(
    input,
    sources.filter(({ path }) => !carried.has(path)),
    adoption.shares,
  );
  const forClients = withSkipComments(config, withSourceLines(disk, owned, clients.artifacts));
  const withClients = [...ownSettled, ...reconcile(disk, forClients, owned, settings, ownSettled)];

  const ours = asWritten([...own, ...forClients], withClients);
  const listings = [...planCheckerIgnores(config, ours), ...planGeneratedMarks(ours)];
  const written = [...withClients, ...reconcile(disk, listings, owned, settings, withClients)];

  // A starter is the project's own from the start, and its build may need it.
  const starters = planStarters(input);
  const { artifacts: exclusions, ownFolders } = planPackages(session, withoutPaths(written, starters));

  // A file such as package.json may have entries of ours already, and is settled again with both.
  const others = withoutPaths(written, exclusions);
  const joined = [...own, ...forClients, ...listings, ...exclusions].filter(({ path }) =>
    exclusions.some((other) => other.path === path),
  );
  const planned = [...others, ...reconcile(disk, joined, owned, settings, others)];

  const notices = [...adoption.notices, ...clients.notices];
  return { outcomes: [...planned, ...retire(disk, owned, settings, planned)], ownFolders, notices };
}

function withoutPaths(outcomes: readonly Reconciled[], artifacts: readonly Artifact[]): Reconciled[] {
  return outcomes.filter(({ path }) => !artifacts.some((artifact) => artifact.path === path));
}
