import { nameOf } from "../../../ecosystem/paths.ts";
import { groupBy } from "../../../project/collections.ts";
import type { ReportedFinding } from "../report.ts";
import { type BaselineEntry, COMMITTED, entryKey } from "./file.ts";

/** Marks each finding that has an entry for its own file, and returns the entries left over. */
export function claimInPlace(findings: readonly ReportedFinding[], entries: readonly BaselineEntry[]): BaselineEntry[] {
  return claim(findings, entries, entryKey);
}

/** As `claimInPlace`, for entries whose file is gone. A file of the same name in another folder has the first claim. */
export function claimRenamed(findings: readonly ReportedFinding[], entries: readonly BaselineEntry[]): BaselineEntry[] {
  const left = claim(findings, entries, ({ file, fingerprint }) => `${nameOf(file)} ${fingerprint}`);
  return claim(findings, left, ({ fingerprint }) => fingerprint);
}

/**
 * As `claimInPlace`, for version 1's entries that have no fingerprint. An entry for a forbidden file, such as .env,
 * covers all of that file's findings. `isGone` tells whether an entry's file may have been renamed.
 */
export function claimCommitted(
  findings: readonly ReportedFinding[],
  entries: readonly BaselineEntry[],
  isGone: (entry: BaselineEntry) => boolean,
): BaselineEntry[] {
  const place = ({ file, gate, rule }: BaselineEntry): string => `${file} ${gate}/${rule}`;
  const loose = entries.filter(({ fingerprint }) => fingerprint === COMMITTED);
  if (loose.length === 0) return [...entries];

  const open = findings.filter(({ baselined }) => !baselined);
  const notInPlace = claim(open, loose, place);
  const notRenamed = claim(open, notInPlace.filter(isGone), ({ rule }) => rule);

  const acceptedFiles = new Set(open.filter(({ baselined, rule }) => baselined && rule.endsWith("-file")).map(place));
  for (const finding of open) finding.baselined ||= acceptedFiles.has(place(finding));

  const left = [...notInPlace.filter((entry) => !isGone(entry)), ...notRenamed];
  return [...entries.filter(({ fingerprint }) => fingerprint !== COMMITTED), ...left];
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
