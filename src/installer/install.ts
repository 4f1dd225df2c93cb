import type { Config } from "../project/config/index.ts";
import type { Manifest } from "../project/manifest.ts";
import { PATHS } from "../project/paths.ts";
import type { OnProgress, ReportedFinding } from "../runtime/gates/index.ts";
import { knownMismatches } from "../runtime/hooks/drift.ts";
import { adoptionNotices } from "./adoption/index.ts";
import { emptyFoldersAbove } from "./apply/folders.ts";
import { recordFirstFindings } from "./baseline.ts";
import { requireWholeCheckout } from "./checkout.ts";
import { unreadableSettings } from "./clients/unreadable.ts";
import { findIgnored } from "./ignored.ts";
import { linterNotices } from "./linters.ts";
import { loadPacks } from "./packs/index.ts";
import { packRecord } from "./packs/review.ts";
import { placementNotices, refuseOtherSpellings } from "./placement.ts";
import type { PlanInput } from "./plan/artifact.ts";
import { catalogueFor } from "./plan/stacks.ts";
import { adoptStarters } from "./plan/starters.ts";
import { type Change, changesOf, type Notice, noticesOf } from "./reconcile/changes.ts";
import { targetOf } from "./reconcile/disk.ts";
import type { Side } from "./reconcile/policy.ts";
import { nextManifest, recordOutcomes } from "./reconcile/records.ts";
import { type Scores, scoreChanges } from "./scoring.ts";
import type { Session } from "./session.ts";
import { type Settled, settleAll } from "./settle.ts";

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

export function planInput({ assets, team }: Session, config: Config): PlanInput {
  return { config, assets, readTeamFile: team.read };
}

export async function previewInstall(session: Session, given: Config, options: InstallOptions = {}): Promise<Preview> {
  const { root, disk, manifest: previous } = session;
  const withStarters = adoptStarters(planInput(session, given));
  const { packs, config: answers, notices: packNotices } = await loadPacks(session, withStarters, options.updatePacks);
  const link = options.link ?? (!options.force && previous?.profiles[0]?.install_mode === "symlink");
  const baseline = await recordFirstFindings(session, answers, options.onProgress);

  const ownedTargets = Object.keys(previous?.files ?? {}).flatMap((file) => targetOf(disk, file, true) ?? []);
  const settings = { ...options, link, ignored: findIgnored(root, session.files, ownedTargets).paths };
  const settle = (config: Config): Settled =>
    settleAll(session, { ...planInput(session, config), packs }, baseline.artifact, settings);

  const guess = { ...answers, minLevel: answers.minLevel ?? (session.saved ? undefined : answers.level) };
  const draft = settle(guess);
  const targets = draft.outcomes.flatMap(({ target, owned }) => (owned && target ? [target] : []));
  const ignored = findIgnored(root, session.files, [...targets, PATHS.bases, PATHS.manifest]);

  // The workflow that holds the level is one of the files scored, so a level other than the guess means a second plan.
  const drafted = changesOf(disk, draft.outcomes);
  const scores = drafted.length > 0 ? scoreChanges(root, drafted, ignored.paths) : undefined;
  const config = { ...answers, minLevel: levelToHold(answers, scores) };
  const { outcomes, ownFolders, notices } = config.minLevel === guess.minLevel ? draft : settle(config);

  const written = drafted.map(({ target }) => target);
  const emptyFolders = [...new Set([...(previous?.emptyFolders ?? []), ...emptyFoldersAbove(root, written)])];
  const now = new Date().toISOString();
  // --check records no new mismatch. If one matters, some other file changes too.
  const recorded = previous?.knownMismatches;
  const mismatches = options.check ? recorded : knownMismatches({ root, config }, session.files, recorded);
  const run = {
    config,
    outcomes,
    packs: packs.map(packRecord),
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
  const changes = changesOf(disk, [...outcomes, ...recordOutcomes(disk, previous, manifest, run)]);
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

/** The level that CI holds changes only when this run changes the score. CI has to catch a score that fell by other means. */
function levelToHold({ minLevel }: Config, scores: Scores | undefined): number | undefined {
  const moved = scores && scores.after.level.index !== scores.before.level.index;
  return scores && (moved || minLevel === undefined) ? scores.after.level.index : minLevel;
}
