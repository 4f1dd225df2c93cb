import { claude } from "../../ecosystem/clients/claude.ts";
import type { OwnedFile } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { isWholeFile } from "../detect/installed.ts";
import type { Artifact } from "../plan/artifact.ts";
import { type Repository, textThrough } from "../reconcile/disk.ts";
import type { Reconciled } from "../reconcile/outcome.ts";
import { exclusionsFor } from "./exclusions.ts";
import { gem } from "./gem.ts";
import { npm } from "./npm.ts";
import { cargo, docker, gitArchive, goModule, ignoreFiles } from "./others.ts";
import type { Packer } from "./packer.ts";
import { python } from "./python.ts";

const PACKERS: readonly Packer[] = [npm, cargo, python, gem, goModule, gitArchive, ignoreFiles, docker];

export interface PackagePlan {
  artifacts: Artifact[];
  /** For the manifest: the folders that are left out whole. */
  ownFolders: string[];
}

/** Keeps what `outcomes` write out of each package that the project publishes. */
export function planPackages({ disk, files, manifest }: Repository, outcomes: readonly Reconciled[]): PackagePlan {
  const written = outcomes.flatMap(({ target, owned }) => (target && isWhollyOurs(owned) ? target : []));
  const hasClaudeHooks = outcomes.some(({ path }) => path === claude.hooks);
  const ours = [...written, PATHS.manifest, ...(hasClaudeHooks ? [claude.personalSettings] : [])];

  const known = new Set(ours);
  const theirs = new Set(files.filter((file) => !known.has(file) && !isWhollyOurs(manifest?.files[file])));
  const read = (file: string): string | undefined => (theirs.has(file) ? textThrough(disk, file) : undefined);

  function planFor(paths: readonly string[]): PackagePlan {
    const exclusions = exclusionsFor(paths, [...theirs], manifest?.ownFolders ?? []);
    const artifacts = PACKERS.flatMap((packer) => packer({ files: theirs, read, exclusions }));
    return { artifacts, ownFolders: exclusions.flatMap(({ path, isFolder }) => (isFolder ? path : [])) };
  }

  const { artifacts } = planFor(ours);
  if (artifacts.length === 0) return { artifacts, ownFolders: [] };

  // The ignore files that we create are ours too, and one packer would take another's.
  const created = artifacts.map(({ path }) => path).filter((path) => path.startsWith(".") && !theirs.has(path));
  return planFor([...ours, ...created.filter((path) => !path.includes("/"))]);
}

function isWhollyOurs(record: OwnedFile | undefined): boolean {
  return record !== undefined && !record.found && isWholeFile(record);
}
