import { isDeepStrictEqual } from "node:util";
import { DEFAULT_GATE_IDS } from "../../project/config/gates.ts";
import type { Config } from "../../project/config/index.ts";
import { sha256 } from "../../project/hash.ts";
import { asJson } from "../../project/json/parse.ts";
import { printTightJsonFile } from "../../project/json/print.ts";
import { MANIFEST_VERSION, type Manifest, type PackRecord, type SavedProfile } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { conflictMarkerLine } from "../../project/text.ts";
import { VERSION } from "../../project/version.ts";
import { changesOf } from "./changes.ts";
import { type DiskView, targetOf, textThrough } from "./disk.ts";
import { type Base, basesToStore, parseBases, printBases } from "./merge-bases.ts";
import type { Reconciled } from "./outcome.ts";
import { textState } from "./policy.ts";

/** What the next manifest is made from. */
export interface Reconciliation extends Pick<Manifest, "chosen" | "knownMismatches"> {
  config: Config;
  outcomes: readonly Reconciled[];
  packs: PackRecord[];
  link: boolean;
  baselined: string[];
  emptyFolders: string[];
  ownFolders: string[];
  now: string;
}

export function nextManifest(previous: Manifest | undefined, run: Reconciliation): Manifest {
  const owned = run.outcomes.flatMap(({ path, owned }) => (owned ? [[path, owned] as const] : []));
  const files = Object.fromEntries(owned.sort(([a], [b]) => (a < b ? -1 : 1)));

  // Through JSON, so that it compares equal to the same manifest read back.
  const manifest = asJson({
    version: MANIFEST_VERSION,
    generator: VERSION,
    updated: previous?.updated,
    profiles: nextProfiles(previous?.profiles ?? [], files, run),
    packs: run.packs,
    baselined: run.baselined,
    defaultGates: DEFAULT_GATE_IDS,
    chosen: run.chosen,
    knownMismatches: run.knownMismatches,
    emptyFolders: run.emptyFolders.length > 0 ? run.emptyFolders : undefined,
    ownFolders: run.ownFolders.length > 0 ? run.ownFolders : undefined,
    files,
  }) as Manifest;
  if (previous?.updated && isDeepStrictEqual(manifest, previous)) return previous;

  const { version, generator, updated: _, ...rest } = manifest;
  return { version, generator, updated: run.now, ...rest };
}

/** The merge bases and then the manifest, which is always the last write of a run. */
export function recordOutcomes(
  disk: DiskView,
  previous: Manifest | undefined,
  manifest: Manifest,
  run: Reconciliation,
): Reconciled[] {
  const bases = basesToStore(run.outcomes);
  const stored = textThrough(disk, PATHS.bases) ?? "";
  // In a run that changes nothing else, a new proposal of detection's is not stored: the old one shows the user's edits as well.
  const isIdle = manifest === previous && changesOf(disk, run.outcomes).length === 0;
  const compared = (all: Base[]): Base[] => all.filter(({ paths }) => !isIdle || !paths.includes(PATHS.config));
  // By value, because two releases of Node may deflate the same text differently.
  const isStored =
    conflictMarkerLine(stored) === undefined && isDeepStrictEqual(compared(parseBases(stored)), compared(bases));

  return [
    ...(isStored ? [] : [recordOutcome(disk, PATHS.bases, printBases(bases))]),
    ...(manifest === previous
      ? []
      : [recordOutcome(disk, PATHS.manifest, printTightJsonFile(manifest, run.config.jsonStyle))]),
  ];
}

/** A write, or with no text a deletion, of one of the two files that describe all the others. */
export function recordOutcome(disk: DiskView, path: string, text?: string): Reconciled {
  return { path, target: targetOf(disk, path, true), next: text ? textState(text) : null };
}

/** One profile for the harness as a whole, and one for each stack of each workspace. */
function nextProfiles(
  previous: readonly SavedProfile[],
  files: Manifest["files"],
  run: Reconciliation,
): SavedProfile[] {
  const rendered = Object.entries(files).filter(([, { policy }]) => policy !== "seeded");
  const wanted = [
    { id: "core", folder: ".", content: rendered.map(([file, { hash, entries }]) => [file, hash ?? entries]) },
    ...run.config.workspaces.flatMap((workspace) =>
      workspace.stacks.map((id) => ({ id, folder: workspace.path, content: [id, workspace, rulesOf(id, files)] })),
    ),
  ];

  const installed = wanted.map(({ id, folder, content }): SavedProfile => {
    const old = previous.find((profile) => profile.profile_id === id && profile.target_dir === folder);
    const checksum = sha256().update(JSON.stringify(content)).digest("hex");
    const mode = run.link ? "symlink" : "copy";
    const standing = old?.status === "installed" ? old : undefined;
    if (standing?.checksum === checksum && standing.install_mode === mode) return standing;

    return {
      profile_id: id,
      installed_at: standing?.installed_at ?? run.now,
      version: VERSION,
      target_dir: folder,
      install_mode: mode,
      checksum,
      status: "installed",
    };
  });

  const gone = previous.filter(
    (old) => !wanted.some(({ id, folder }) => old.profile_id === id && old.target_dir === folder),
  );
  return [...installed, ...gone.map((profile): SavedProfile => ({ ...profile, status: "removed" }))];
}

function rulesOf(stack: string, files: Manifest["files"]): string | undefined {
  return files[`${PATHS.sources}/rules/harness-${stack}.md`]?.hash;
}
