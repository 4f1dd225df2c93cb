import { groupBy } from "../../../project/collections.ts";
import { isRepository, tryGit } from "../../../project/git.ts";
import { shortHash } from "../../../project/hash.ts";
import { once } from "../../../project/memo.ts";
import { PATHS } from "../../../project/paths.ts";
import { toLf } from "../../../project/text.ts";
import type { SourceFile } from "../../source/file.ts";
import type { GateOutcome } from "../engine/inspect.ts";
import { replacedPasswords } from "../replaced-passwords.ts";
import type { ReportedFinding } from "../report.ts";
import { secretsIn } from "../secrets.ts";
import { readBlobs } from "../snapshot/blobs.ts";
import { blobsAt, PARENTS } from "../snapshot/git.ts";
import type { Snapshot, Unread } from "../snapshot/snapshot.ts";
import type { BaselineEntry } from "./file.ts";

type Secret = readonly [finding: ReportedFinding, hash: string];

/**
 * The findings that the baseline, as `revision` has it, may cover. Outside a repository, as in an unpacked archive,
 * that is all of them.
 */
export function coverable(
  root: string,
  snapshot: Snapshot,
  outcomes: readonly GateOutcome[],
  baseline: readonly BaselineEntry[],
  revision = "HEAD",
): ReportedFinding[] {
  const findings = outcomes.flatMap((outcome) => outcome.findings);
  if (!baseline.some(({ gate }) => gate === "secrets")) return findings;

  const uncommitted = uncommittedSecrets(root, snapshot, outcomes);
  if (uncommitted.size > 0 && !isRepository(root)) return findings;

  const replaced = new Set(replacedPasswords(root, { path: PATHS.baseline, entries: baseline, revision }, outcomes));
  return findings.filter((finding) => !uncommitted.has(finding) && !replaced.has(finding));
}

/** The secrets that no commit holds. These are never old: they can still be kept out of the repository. */
export function uncommittedSecrets(
  root: string,
  snapshot: Snapshot,
  outcomes: readonly GateOutcome[],
  commits: readonly string[] = PARENTS,
): Set<ReportedFinding> {
  let left: Secret[] = outcomes.flatMap(({ secretHashes }) => [...secretHashes]);

  for (const commit of commits) if (left.length > 0) left = notHeldBy(root, commit, snapshot, left);
  return new Set(left.map(([finding]) => finding));
}

/** A commit holds a secret in the same file, or in one that has since been renamed. */
function notHeldBy(root: string, commit: string, snapshot: Snapshot, secrets: readonly Secret[]): Secret[] {
  const blobs = blobsAt(root, commit);
  const byFile = groupBy(secrets, ([finding]) => finding.file);
  const committed = [...byFile.keys()].filter((file) => blobs.has(file));
  const inPlace = new Map(Array.from(readBlobs(root, committed, blobs), (file) => [file.path, hashesIn(file)]));

  const inGoneFiles = once(() => {
    const gone = [...blobs.keys()].filter((file) => !snapshot.allPaths().has(file));
    return new Set(Array.from(readBlobs(root, gone, blobs), (file) => [...hashesIn(file)]).flat());
  });

  return [...byFile].flatMap(([file, found]) => {
    const asCheckedOut = once(() => hashesIn(checkedOut(root, commit, file)));
    const isInPlace = (hash: string): boolean =>
      blobs.has(file) && (inPlace.get(file)?.has(hash) || asCheckedOut().has(hash));

    return found.filter(([, hash]) => !isInPlace(hash) && !inGoneFiles().has(hash));
  });
}

function hashesIn(file: SourceFile | Unread): Set<string> {
  return new Set(secretsIn(file, () => true).map(({ secret = "" }) => shortHash(secret)));
}

/** A filter such as git-crypt's makes a file's text differ from its blob. Git LFS is kept from downloading. */
function checkedOut(root: string, commit: string, file: string): SourceFile {
  const env = { GIT_LFS_SKIP_SMUDGE: "1" };
  return { path: file, text: toLf(tryGit(root, ["cat-file", "--filters", `${commit}:./${file}`], { env }) ?? "") };
}
