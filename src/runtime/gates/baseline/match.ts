import { groupBy } from "../../../project/collections.ts";
import { nameOf } from "../../source/paths.ts";
import type { ReportedFinding } from "../report.ts";
import { type BaselineEntry, keyOf } from "./file.ts";

/** Marks each finding that has an entry for its own file, and returns the entries left over. */
export function claimInPlace(findings: readonly ReportedFinding[], entries: readonly BaselineEntry[]): BaselineEntry[] {
  return claim(findings, entries, keyOf);
}

/** The same for entries whose file is gone. A file of the same name in another folder has the first claim. */
export function claimRenamed(findings: readonly ReportedFinding[], entries: readonly BaselineEntry[]): BaselineEntry[] {
  const left = claim(findings, entries, ({ file, fingerprint }) => `${nameOf(file)} ${fingerprint}`);
  return claim(findings, left, ({ fingerprint }) => fingerprint);
}

/** An entry covers one finding, so a second copy of an old finding is new. */
function claim(
  findings: readonly ReportedFinding[],
  entries: readonly BaselineEntry[],
  identify: (entry: BaselineEntry) => string,
): BaselineEntry[] {
  const open = groupBy(entries, identify);

  for (const finding of findings) {
    if (!finding.unwaivable) finding.baselined ||= open.get(identify(finding))?.pop() !== undefined;
  }
  return [...open.values()].flat();
}
