import { HarnessError, noHarness } from "../project/errors.ts";
import { DamagedManifest, type Manifest, parseManifest } from "../project/manifest.ts";
import { PATHS } from "../project/paths.ts";
import { notCheckedOut, refuseHiddenHarness, requireInCheckout, skippedInWorkingTree } from "../project/sparse.ts";
import { decodeExactly, splitBom, toLf } from "../project/text.ts";
import { VERSION } from "../project/version.ts";
import { parseAnswers } from "./answers/saved.ts";
import type { SavedConfig } from "./plan/config.ts";
import { combineManifests, mergedManifests, sidesInIndex } from "./reconcile/branches.ts";
import type { Notice } from "./reconcile/changes.ts";
import { type DiskView, openDiskView, readThrough, textThrough } from "./reconcile/disk.ts";
import { indexBases, type MergeBases, parseBases } from "./reconcile/merge-bases.ts";

/** What earlier runs left in a repository. In a new one, only `disk` and `skipped` have anything in it. */
export interface Installation {
  disk: DiskView;
  /** The tracked files that git does not keep in the working tree. */
  skipped: ReadonlySet<string>;
  manifest?: Manifest;
  mergeBases: MergeBases;
  /** The manifest is corrupt or gone, and --force is making a new one. */
  rebuilding: boolean;
  /** The manifest is the two sides of a git conflict, read as one. */
  branchesMerged?: boolean;
  notices: Notice[];
}

export function openInstallation(root: string, { force = false } = {}): Installation {
  const disk = openDiskView(root);
  const skipped = skippedInWorkingTree(disk.root);
  refuseHiddenHarness(disk.root, skipped);

  const installation = readInstallation(disk, skipped, force);
  requireInCheckout(disk.root, notCheckedOut(disk.root, skipped, Object.keys(installation.manifest?.files ?? {})));
  return installation;
}

function readInstallation(disk: DiskView, skipped: ReadonlySet<string>, force: boolean): Installation {
  const bases = textThrough(disk, PATHS.bases);
  const installation = {
    disk,
    skipped,
    mergeBases: indexBases(parseBases(bases ?? "")),
    rebuilding: false,
    notices: [],
  };

  try {
    const text = textThrough(disk, PATHS.manifest);
    if (text !== undefined) return readStored(installation, text, bases ?? "");
    if (bases !== undefined || textThrough(disk, PATHS.launcher)?.startsWith("// create-harness")) {
      throw new DamagedManifest("the manifest is missing, so we cannot tell our files from yours");
    }
    return installation;
  } catch (error) {
    if (!force || !(error instanceof DamagedManifest)) throw error;
    return {
      ...installation,
      rebuilding: true,
      notices: [{ path: PATHS.manifest, message: "rebuilt from the files" }],
    };
  }
}

/** An installation that must be there, for `list`, `resolve` and `uninstall`. */
export function requireManifest({ manifest }: Installation): Manifest {
  if (manifest) return manifest;
  throw noHarness();
}

export function readSavedConfig({ disk, manifest }: Installation, { force = false } = {}): SavedConfig | undefined {
  const state = readThrough(disk, PATHS.config);
  if (state) {
    const text = decodeExactly(state.bytes, PATHS.config);
    return { text, config: parseAnswers(toLf(splitBom(text)[1])) };
  }

  if (!manifest || force) return undefined;
  throw new HarnessError("it is missing, and it holds the answers that this harness was made from", {
    file: PATHS.config,
    remedy: `Restore it with \`git checkout HEAD -- ${PATHS.config}\`, or answer again with create-harness --force.`,
  });
}

function readStored(installation: Installation, text: string, bases: string): Installation {
  const { root } = installation.disk;
  const sides = mergedManifests(root, text);
  if (sides.length === 0) return { ...installation, manifest: refuseDowngrade(parseManifest(text)) };

  const message = "two branches changed it; both sides were read, and an install writes it again. Then `git add` it";
  return {
    ...installation,
    branchesMerged: true,
    // Without a date the manifest differs from both sides, so this run writes it again, and later runs see no merge.
    manifest: { ...sides.map(parseManifest).map(refuseDowngrade).reduce(combineManifests), updated: "" },
    mergeBases: indexBases([bases, ...sidesInIndex(root, PATHS.bases)].flatMap(parseBases)),
    notices: [{ path: PATHS.manifest, message }],
  };
}

function refuseDowngrade(manifest: Manifest): Manifest {
  if (!isLater(manifest.generator, VERSION)) return manifest;

  throw new HarnessError(
    `create-harness ${manifest.generator} installed this harness, and this is the older ${VERSION}`,
    {
      file: PATHS.manifest,
      remedy: `Run create-harness ${manifest.generator} or later.`,
    },
  );
}

function isLater(version: string, other: string): boolean {
  // "~" sorts after the "-" that starts a prerelease.
  const sortable = (text: string): string => `${text.replace(/\d+/g, (digits) => digits.padStart(9, "0"))}~`;
  return sortable(version) > sortable(other);
}
