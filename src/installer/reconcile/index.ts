import { HarnessError } from "../../project/errors.ts";
import type { OwnedFile } from "../../project/manifest.ts";
import { isRuntimeFile } from "../../project/runtime-files.ts";
import type { Artifact } from "../plan/artifact.ts";
import { block } from "./block.ts";
import { type DiskView, targetOf } from "./disk.ts";
import { entries } from "./entries.ts";
import { managed } from "./managed.ts";
import { merged } from "./merged.ts";
import type { Reconciled } from "./outcome.ts";
import type { OwnershipPolicy, ReconcileOptions, Subject } from "./policy.ts";
import { seeded } from "./seeded.ts";

const POLICIES: Record<Artifact["policy"], OwnershipPolicy<never>> = { managed, merged, seeded, block, entries };

export type OwnedFiles = Readonly<Record<string, OwnedFile>>;

/** What each planned artifact needs. `earlier` is what this run has already settled. */
export function reconcile(
  disk: DiskView,
  artifacts: readonly Artifact[],
  owned: OwnedFiles,
  options: ReconcileOptions,
  earlier: readonly Reconciled[] = [],
): Reconciled[] {
  // Through a symlink, two of our paths can be one file, as when CLAUDE.md links to AGENTS.md. The first keeps it.
  const taken = new Set(earlier.map(({ target }) => target));

  return combinedByPath(artifacts).flatMap((artifact): Reconciled[] => {
    const { path, policy } = artifact;
    const location = disk.locate(path, policy === "managed");
    if ("obstacle" in location) return [obstructed(path, location.obstacle)];

    const { target } = location;
    if (taken.has(target) || isItsOwnSource(disk, artifact, target)) return [];
    taken.add(target);

    const isIgnored = options.ignored?.has(target);
    const subject = { path, current: disk.read(target), owned: owned[path], isIgnored, bases: basesOf(path, options) };
    const outcome = POLICIES[policy].sync(artifact as never, { ...options, ...subject });
    if (policy === "managed" && !outcome.owned && isRuntimeFile(path)) throw inTheWay(path, "a file of yours is there");

    return [{ ...outcome, owned: isIgnored ? withHistory(outcome.owned, owned[path]) : outcome.owned, path, target }];
  });
}

/** The manifest is committed, so what it says of how an ignored file came to be must not change with each clone. */
function withHistory(record: OwnedFile | undefined, former: OwnedFile | undefined): OwnedFile | undefined {
  if (!record || !former) return record;

  const { created, found, padding, containers } = former;
  return { ...record, created, found, padding, containers };
}

/** What becomes of the paths that we own and no longer plan. */
export function retire(
  disk: DiskView,
  owned: OwnedFiles,
  options: ReconcileOptions,
  planned: readonly Reconciled[],
): Reconciled[] {
  const taken = new Set(planned.flatMap(({ path, target }) => [path, target]));

  return Object.entries(owned).flatMap(([path, record]): Reconciled[] => {
    const subject = subjectOf(disk, path, record, options);
    if (!subject || taken.has(path) || taken.has(subject.target)) return [];

    taken.add(subject.target);
    return [{ ...POLICIES[record.policy].retire(subject), path, target: subject.target }];
  });
}

/** How the user has treated a file of ours since we wrote it. */
export function statusOf(
  disk: DiskView,
  path: string,
  record: OwnedFile,
  options: ReconcileOptions,
): "unchanged" | "edited" | "deleted" {
  const subject = subjectOf(disk, path, record, options);
  if (!subject) return "deleted";
  return POLICIES[record.policy].isEdited(subject) ? "edited" : "unchanged";
}

type Existing = Subject & Required<Pick<Subject, "current" | "owned">> & { target: string };

function subjectOf(disk: DiskView, path: string, owned: OwnedFile, options: ReconcileOptions): Existing | undefined {
  const location = disk.locate(path, owned.policy === "managed");
  if ("obstacle" in location) return undefined;

  const current = disk.read(location.target);
  return current && { ...options, path, owned, current, bases: basesOf(path, options), target: location.target };
}

function basesOf(path: string, { mergeBases }: ReconcileOptions): Subject["bases"] {
  return mergeBases.get(path) ?? new Map();
}

/** Several planners may each have entries, or lines of a block, for one file. */
function combinedByPath(artifacts: readonly Artifact[]): Artifact[] {
  const byPath = new Map<string, Artifact>();

  for (const artifact of artifacts) {
    const first = byPath.get(artifact.path);
    if (!first) byPath.set(artifact.path, artifact);
    else if (first.policy === "entries" && artifact.policy === "entries") {
      byPath.set(artifact.path, { ...first, entries: [...first.entries, ...artifact.entries] });
    } else if (first.policy === "block" && artifact.policy === "block") {
      byPath.set(artifact.path, { ...first, content: `${first.content}\n${artifact.content}` });
    }
  }
  return [...byPath.values()];
}

function isItsOwnSource(disk: DiskView, artifact: Artifact, target: string): boolean {
  return "source" in artifact && artifact.source !== undefined && targetOf(disk, artifact.source) === target;
}

function obstructed(file: string, obstacle: string): Reconciled {
  if (file.startsWith(".harness/")) throw inTheWay(file, obstacle);
  return { path: file, notices: [`not written, because ${obstacle}`] };
}

function inTheWay(file: string, obstacle: string): HarnessError {
  return new HarnessError(`the harness cannot work without this path, and ${obstacle}`, {
    file,
    remedy: "Move that aside and run the command again.",
  });
}
