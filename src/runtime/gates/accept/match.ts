import { groupBy } from "../../../project/collections.ts";
import { memoised } from "../../../project/memo.ts";
import { PATHS } from "../../../project/paths.ts";
import type { GateOutcome } from "../engine/inspect.ts";
import { replacedPasswords } from "../replaced-passwords.ts";
import { isNew, type ReportedFinding } from "../report.ts";
import type { Snapshot } from "../snapshot/index.ts";
import { type Acceptance, readAcceptances } from "./records.ts";

/** Gives each new finding that a record covers its reason. An entry covers one finding, so a second copy is new. */
export function markAccepted(root: string, snapshot: Snapshot, outcomes: readonly GateOutcome[]): void {
  const open = outcomes.filter(({ findings }) => findings.some(isNew));
  if (open.length === 0) return;

  // CI sees only the records that are committed. Until the harness itself is staged, there is no such CI.
  const staged = snapshot.scope.kind === "staged" ? snapshot.allPaths : undefined;
  const all = readAcceptances(root).filter(({ record }) => !staged?.().has(PATHS.config) || staged().has(record));
  const acceptances = groupBy(all, ({ fingerprint }) => fingerprint);
  const replacedSince = memoised((path: string) => {
    const entries = all.filter(({ record }) => record === path);
    return replacedPasswords(root, { path, entries, revision: "HEAD" }, open);
  });
  const predatesChange = memoised((record: string) => Boolean(snapshot.readBefore(record)));
  const isRenamed = ({ file }: Acceptance): boolean => !snapshot.allPaths().has(file);

  function claim(findings: readonly ReportedFinding[], fits: (entry: Acceptance, file: string) => boolean): void {
    for (const finding of findings.filter((each) => isNew(each) && !each.unwaivable)) {
      const entries: Acceptance[] = acceptances.get(finding.fingerprint) ?? [];
      const at = entries.findIndex(
        (entry) => fits(entry, finding.file) && !replacedSince(entry.record).includes(finding),
      );
      if (at !== -1) finding.accepted = entries.splice(at, 1)[0]?.reason;
    }
  }

  for (const { gate, findings } of open) {
    if (gate.readsChange) {
      // A record from before the change is about another one: a test that is skipped again needs a new reason.
      claim(findings, (entry, file) => entry.file === file && !predatesChange(entry.record));
    } else {
      claim(findings, (entry, file) => entry.file === file);
      claim(findings, isRenamed);
    }
  }
}
