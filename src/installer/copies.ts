import { withSourceLine } from "./clients/generated.ts";
import type { Artifact } from "./plan/artifact.ts";
import { type DiskView, textThrough } from "./reconcile/disk.ts";
import type { OwnedFiles } from "./reconcile/index.ts";
import type { Reconciled } from "./reconcile/outcome.ts";

/** Each copy with the line that names its source. A copy that the team made by itself keeps its bytes. */
export function withSourceLines(disk: DiskView, owned: OwnedFiles, artifacts: readonly Artifact[]): Artifact[] {
  return artifacts.map((artifact) => {
    if (artifact.policy !== "merged" || !artifact.source) return artifact;

    const record = owned[artifact.path];
    const isTheirs = record ? record.found : textThrough(disk, artifact.path) === artifact.content;
    return isTheirs ? artifact : withSourceLine(artifact);
  });
}

/** The artifacts that became files of ours, each at the path where it lies. Through a link, a copy may be its own source. */
export function asWritten(artifacts: readonly Artifact[], outcomes: readonly Reconciled[]): Artifact[] {
  const targets = new Map(outcomes.map(({ path, target, owned }) => [path, owned && !owned.found && target]));

  return artifacts.flatMap((artifact) => {
    const path = targets.get(artifact.path);
    return path ? { ...artifact, path } : [];
  });
}
