import { groupBy } from "../../project/collections.ts";
import { tryGit } from "../../project/git.ts";
import { shortHash } from "../../project/hash.ts";
import { toReported } from "./engine/findings.ts";
import type { GateOutcome } from "./engine/inspect.ts";
import type { ReportedFinding } from "./report.ts";
import { GUESSABLE_RULES, secretsIn } from "./secrets.ts";
import { readBlobs } from "./snapshot/blobs.ts";
import { blobsAt } from "./snapshot/git.ts";

/** A committed list of findings that do not count: the baseline, or a record of `accept`. */
interface Waiver {
  path: string;
  entries: readonly { file: string; fingerprint: string }[];
  /** The revision that it was read from. */
  revision: string;
}

/**
 * The passwords that match an entry only by chance. A password's fingerprint holds too little of its hash to tell it
 * from every other, so the whole value is compared with the one in the commit that last changed the waiver.
 */
export function replacedPasswords(root: string, waiver: Waiver, outcomes: readonly GateOutcome[]): ReportedFinding[] {
  const entries = groupBy(waiver.entries, ({ fingerprint }) => fingerprint);
  const matching = outcomes
    .flatMap(({ secretHashes }) => [...secretHashes])
    .filter(([{ rule, fingerprint }]) => GUESSABLE_RULES.includes(rule) && entries.has(fingerprint));
  if (matching.length === 0) return [];

  const commit = tryGit(root, ["rev-list", "-1", waiver.revision, "--", `:(literal)${waiver.path}`]);
  if (!commit) return [];

  const files = matching.flatMap(([{ fingerprint }]) => entries.get(fingerprint) ?? []).map(({ file }) => file);
  const earlier = groupBy(secretsAt(root, commit, new Set(files)), ({ fingerprint }) => fingerprint);

  return matching
    .filter(([{ fingerprint }, hash]) => earlier.get(fingerprint)?.every((secret) => secret.hash !== hash))
    .map(([finding]) => finding);
}

function secretsAt(root: string, commit: string, files: Set<string>): { fingerprint: string; hash: string }[] {
  const blobs = blobsAt(root, commit);
  const committed = [...files].filter((file) => blobs.has(file));
  const findings = Array.from(readBlobs(root, committed, blobs), (file) => secretsIn(file, () => true)).flat();

  return Array.from(toReported("secrets", findings, ""), ([{ secret = "" }, { fingerprint }]) => ({
    fingerprint,
    hash: shortHash(secret),
  }));
}
