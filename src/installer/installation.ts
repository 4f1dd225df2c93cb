import { isDeepStrictEqual } from "node:util";
import { type Config, parseConfig } from "../project/config/index.ts";
import { HarnessError, isHarnessError } from "../project/errors.ts";
import { type Manifest, type OwnedFile, parseManifest } from "../project/manifest.ts";
import { PATHS } from "../project/paths.ts";
import { conflictMarkerLine, decodeExactly, splitBom, toLf } from "../project/text.ts";
import { VERSION } from "../project/version.ts";
import type { Notice } from "./reconcile/changes.ts";
import { type MergeBases, parseMergeBases } from "./reconcile/merge-bases.ts";
import { openTree, readThrough, type Tree } from "./reconcile/tree.ts";

/** What earlier runs left in a repository. In a new one, only `tree` has anything in it. */
export interface Installation {
  tree: Tree;
  manifest?: Manifest;
  mergeBases: MergeBases;
  /** The manifest is corrupt or gone, and --force is making a new one. */
  rebuilding: boolean;
  /** The manifest is the two sides of a git conflict, read as one. */
  branchesMerged?: boolean;
  notices: Notice[];
}

export interface SavedConfig {
  text: string;
  config: Config;
}

export function openInstallation(root: string, { force = false } = {}): Installation {
  const tree = openTree(root);
  const bases = textAt(tree, PATHS.bases);
  const installation = { tree, mergeBases: parseMergeBases(bases ?? ""), rebuilding: false, notices: [] };

  try {
    const text = textAt(tree, PATHS.manifest);
    if (text !== undefined) return { ...installation, ...readStored(text) };
    if (bases !== undefined || textAt(tree, PATHS.launcher)?.startsWith("// create-harness")) throw missingManifest();
    return installation;
  } catch (error) {
    if (!force || !isHarnessError(error) || !error.details.remedy?.includes("--force")) throw error;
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
  throw new HarnessError("there is no harness in this repository", { remedy: "Run create-harness to install one." });
}

export function readSavedConfig({ tree, manifest }: Installation, { force = false } = {}): SavedConfig | undefined {
  const state = readThrough(tree, PATHS.config);
  if (state) {
    const text = decodeExactly(state.bytes, PATHS.config);
    return { text, config: parseConfig(toLf(splitBom(text)[1])) };
  }

  if (!manifest || force) return undefined;
  throw new HarnessError("it is missing, and it holds the answers that this harness was made from", {
    file: PATHS.config,
    remedy: `Restore it with \`git checkout HEAD -- ${PATHS.config}\`, or answer again with create-harness --force.`,
  });
}

function textAt(tree: Tree, file: string): string | undefined {
  const state = readThrough(tree, file);
  return state && toLf(new TextDecoder().decode(state.bytes));
}

function readStored(text: string): Pick<Installation, "manifest" | "notices" | "branchesMerged"> {
  if (conflictMarkerLine(text) === undefined) return { manifest: refuseDowngrade(parseManifest(text)), notices: [] };

  const [ours, theirs] = [sideOf(text, "$1"), sideOf(text, "$2")].map(parseManifest).map(refuseDowngrade);
  const message =
    "it has git conflict markers; both sides were read, and an install writes it again. Then `git add` it";
  return {
    branchesMerged: true,
    manifest: combine(ours as Manifest, theirs as Manifest),
    notices: [{ path: PATHS.manifest, message }],
  };
}

function sideOf(text: string, side: "$1" | "$2"): string {
  return text.replace(/^<{7} .*\n([\s\S]*?)(?:^\|{7}.*\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7} .*\n?/gm, side);
}

/** Whatever either branch owned is ours in their merge. */
function combine(ours: Manifest, theirs: Manifest): Manifest {
  const files: Record<string, OwnedFile> = { ...theirs.files };

  for (const [file, record] of Object.entries(ours.files)) {
    const { entries, containers } = files[file] ?? {};
    files[file] = {
      ...record,
      entries: union(record.entries, entries),
      containers: union(record.containers, containers),
    };
  }
  return { ...ours, files, baselined: union(ours.baselined, theirs.baselined) ?? [] };
}

function union<T>(first: T[] | undefined, second: T[] | undefined): T[] | undefined {
  if (!first || !second) return first ?? second;
  return [...first, ...second.filter((item) => !first.some((other) => isDeepStrictEqual(item, other)))];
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

function missingManifest(): HarnessError {
  return new HarnessError("the manifest is missing, so we cannot tell our files from yours", {
    file: PATHS.manifest,
    remedy: `Restore it with \`git checkout HEAD -- ${PATHS.manifest}\`, or rebuild it with create-harness --force.`,
  });
}
