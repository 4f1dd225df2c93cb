import type { Config } from "../project/config/index.ts";
import type { Manifest } from "../project/manifest.ts";
import { PATHS } from "../project/paths.ts";
import type { OnProgress, ReportedFinding } from "../runtime/gates/index.ts";
import { knownMismatches } from "../runtime/hooks/drift.ts";
import { adoptionNotices, planAdoption } from "./adoption/index.ts";
import { emptyFoldersAbove } from "./apply/folders.ts";
import { recordFirstFindings } from "./baseline.ts";
import { requireWholeCheckout } from "./checkout.ts";
import { planGeneratedMarks } from "./clients/generated.ts";
import { planClients } from "./clients/index.ts";
import { unreadableSettings } from "./clients/unreadable.ts";
import { asWritten, withSourceLines } from "./copies.ts";
import { findIgnored } from "./ignored.ts";
import { linterNotices } from "./linters.ts";
import { planPackages } from "./packages/index.ts";
import { loadPacks } from "./packs/index.ts";
import { recordOf } from "./packs/review.ts";
import { placementNotices, refuseOtherSpellings } from "./placement.ts";
import type { Artifact, PlanInput } from "./plan/artifact.ts";
import { planCheckerIgnores, withSkipComments } from "./plan/checker-ignores.ts";
import { planConfigFile } from "./plan/config.ts";
import { keepSeededGuides } from "./plan/context/guides.ts";
import { plan } from "./plan/index.ts";
import { catalogueFor } from "./plan/stacks.ts";
import { adoptStarters, planStarters } from "./plan/starters.ts";
import { type Change, changesOf, type Notice, noticesOf } from "./reconcile/changes.ts";
import { reconcile, retire } from "./reconcile/index.ts";
import type { Reconciled } from "./reconcile/outcome.ts";
import type { ReconcileOptions, Side } from "./reconcile/policy.ts";
import { nextManifest, recordOutcomes } from "./reconcile/records.ts";
import { agentSources } from "./reconcile/sources.ts";
import { targetOf } from "./reconcile/tree.ts";
import { type Scores, scoreChanges } from "./scoring.ts";
import type { Session } from "./session.ts";

export interface InstallOptions {
  force?: boolean;
  /** Left out, the runtime stays linked or copied as it is. */
  link?: boolean;
  updatePacks?: boolean;
  /** The run only asks whether the harness is behind. */
  check?: boolean;
  resolutions?: ReadonlyMap<string, Side>;
  onProgress?: OnProgress;
}

/** An install or upgrade, worked out and not yet written. */
export interface Preview {
  config: Config;
  changes: Change[];
  notices: Notice[];
  manifest: Manifest;
  /** Old findings that enter the baseline. */
  findings: ReportedFinding[];
  /** Secrets that no commit holds, which stay out of it. */
  uncommitted: ReportedFinding[];
  scores?: Scores;
}

/** What becomes of every path that we plan or own. */
interface Settled {
  outcomes: Reconciled[];
  ownFolders: string[];
  notices: Notice[];
}

export function planInput({ assets, team }: Session, config: Config): PlanInput {
  return { config, assets, readTeamFile: team.read };
}

export async function previewInstall(session: Session, given: Config, options: InstallOptions = {}): Promise<Preview> {
  const { root, tree, manifest: previous } = session;
  const withStarters = adoptStarters(planInput(session, given));
  const { packs, config: answers, notices: packNotices } = await loadPacks(session, withStarters, options.updatePacks);
  const link = options.link ?? (!options.force && previous?.profiles[0]?.install_mode === "symlink");
  const baseline = await recordFirstFindings(session, answers, options.onProgress);

  const ownedTargets = Object.keys(previous?.files ?? {}).flatMap((file) => targetOf(tree, file, true) ?? []);
  const settings = { ...options, link, ignored: findIgnored(root, session.files, ownedTargets).paths };
  const settle = (config: Config): Settled =>
    reconcileAll(session, { ...planInput(session, config), packs }, baseline.artifact, settings);

  const guess = { ...answers, minLevel: answers.minLevel ?? (session.saved ? undefined : answers.level) };
  const draft = settle(guess);
  const targets = draft.outcomes.flatMap(({ target, owned }) => (owned && target ? [target] : []));
  const ignored = findIgnored(root, session.files, [...targets, PATHS.bases, PATHS.manifest]);

  // The workflow that holds the level is one of the files scored, so a level other than the guess means a second plan.
  const drafted = changesOf(tree, draft.outcomes);
  const scores = drafted.length > 0 ? scoreChanges(root, drafted, ignored.paths) : undefined;
  const config = { ...answers, minLevel: levelToHold(answers, scores) };
  const { outcomes, ownFolders, notices } = config.minLevel === guess.minLevel ? draft : settle(config);

  const written = drafted.map(({ target }) => target);
  const emptyFolders = [...new Set([...(previous?.emptyFolders ?? []), ...emptyFoldersAbove(root, written)])];
  const now = new Date().toISOString();
  // Whether a new mismatch matters shows in the other changes, so recording it is not one for --check.
  const recorded = previous?.knownMismatches;
  const mismatches = options.check ? recorded : knownMismatches({ root, config }, session.files, recorded);
  const run = {
    config,
    outcomes,
    packs: packs.map(recordOf),
    link,
    baselined: baseline.gates,
    chosen: session.proposals.chosen(),
    knownMismatches: mismatches,
    emptyFolders,
    ownFolders,
    now,
  };
  const manifest = nextManifest(previous, run);

  const created = drafted.flatMap(({ action, path }) => (action === "create" ? path : []));
  const changes = changesOf(tree, [...outcomes, ...recordOutcomes(tree, previous, manifest, run)]);
  requireWholeCheckout(session, changes);

  const joined = changes.flatMap(({ action, path }) => (action === "create" || previous?.files[path] ? [] : path));
  refuseOtherSpellings(session.files, joined);

  return {
    config,
    // A file that git ignores is in no clone, so it cannot show that the repository is behind.
    changes: options.check ? changes.filter(({ target }) => !ignored.paths.has(target)) : changes,
    notices: [
      ...session.notices,
      ...packNotices,
      ...noticesOf(outcomes),
      ...adoptionNotices(session, config, session.saved?.config),
      ...notices,
      ...ignored.notices,
      ...unknownStacks(session, config),
      ...placementNotices(root, session.files, created),
      ...linterNotices(root, config, session.files, created),
      ...unreadableSettings(root, config),
      ...baseline.notices,
    ],
    manifest,
    findings: baseline.findings,
    uncommitted: baseline.uncommitted,
    scores,
  };
}

function unknownStacks(session: Session, config: Config): Notice[] {
  const catalogue = catalogueFor(planInput(session, config));
  const unknown = [...new Set(config.workspaces.flatMap(({ stacks }) => stacks))].filter((id) => !catalogue.has(id));
  return unknown.map((id) => ({ path: PATHS.config, message: `no stack is called "${id}", so it brings no rules` }));
}

/** The level moves only when this run moves it. One that slipped by other means is for CI to catch. */
function levelToHold({ minLevel }: Config, scores: Scores | undefined): number | undefined {
  const moved = scores && scores.after.level.index !== scores.before.level.index;
  return scores && (moved || minLevel === undefined) ? scores.after.level.index : minLevel;
}

function reconcileAll(
  session: Session,
  input: PlanInput,
  baseline: Artifact,
  options: InstallOptions & Pick<ReconcileOptions, "ignored">,
): Settled {
  const { config } = input;
  const { tree, files, team, saved, mergeBases, rebuilding, branchesMerged } = session;
  const owned = session.manifest?.files ?? {};
  const settings = { ...options, mergeBases, rebuilding, branchesMerged, jsonStyle: config.jsonStyle };

  const rendered = withSkipComments(config, plan(input, options));
  const adoption = planAdoption(session, config, rendered);

  const own = [
    ...withSourceLines(tree, owned, adoption.artifacts),
    ...rendered,
    ...team.artifacts(config),
    ...keepSeededGuides(owned),
    baseline,
    planConfigFile(config, saved),
  ];
  const first = reconcile(tree, own, owned, settings);

  // Clients get copies of what is under .agents/ after merging, so the user's edits and additions reach them all.
  const ownedSources = Object.fromEntries(Object.entries(owned).filter(([file]) => file.startsWith(".agents/")));
  const sources = agentSources(tree, files, [...first, ...retire(tree, ownedSources, settings, first)]);
  // A skill that was carried from Claude Code's folder does not go back there.
  const carried = new Set(adoption.artifacts.flatMap(({ policy, path }) => (policy === "entries" ? [] : path)));
  const clients = planClients(
    input,
    sources.filter(({ path }) => !carried.has(path)),
    adoption.shares,
  );
  const forClients = withSkipComments(config, withSourceLines(tree, owned, clients.artifacts));
  const second = [...first, ...reconcile(tree, forClients, owned, settings, first)];

  const ours = asWritten([...own, ...forClients], second);
  const listings = [...planCheckerIgnores(config, ours), ...planGeneratedMarks(ours)];
  const written = [...second, ...reconcile(tree, listings, owned, settings, second)];

  // A starter is the project's own from the start, and its build may need it.
  const starters = planStarters(input);
  const { artifacts: exclusions, ownFolders } = planPackages(session, withoutPaths(written, starters));

  // A file such as package.json may have entries of ours already, and is settled again with both.
  const others = withoutPaths(written, exclusions);
  const joined = [...own, ...forClients, ...listings, ...exclusions].filter(({ path }) =>
    exclusions.some((other) => other.path === path),
  );
  const planned = [...others, ...reconcile(tree, joined, owned, settings, others)];

  const notices = [...adoption.notices, ...clients.notices];
  return { outcomes: [...planned, ...retire(tree, owned, settings, planned)], ownFolders, notices };
}

function withoutPaths(outcomes: readonly Reconciled[], artifacts: readonly Artifact[]): Reconciled[] {
  return outcomes.filter(({ path }) => !artifacts.some((artifact) => artifact.path === path));
}
