import { existsSync } from "node:fs";
import { recovering } from "../project/errors.ts";
import { type ScoreReport, scanRepository, scoreRepository } from "../runtime/score/index.ts";
import type { Change } from "./reconcile/changes.ts";

export interface Scores {
  before: ScoreReport;
  after: ScoreReport;
}

/** The score now, and as CI will see it after the changes: without the files that git ignores. */
export function scoreChanges(
  root: string,
  changes: readonly Change[],
  ignored: ReadonlySet<string>,
): Scores | undefined {
  const scan = existsSync(root) ? scanRepository(root) : { files: [], gaps: [] };
  const applied = changes.filter(({ action }) => action !== "conflict");

  const gone = new Set([...ignored, ...applied.filter(({ after }) => !after).map(({ target }) => target)]);
  const written = applied.filter(({ target }) => !gone.has(target));
  const overlay = new Map(written.map(({ target, after }) => [target, after?.bytes.toString() ?? ""]));

  const remaining = { ...scan, files: scan.files.filter((file) => !gone.has(file)) };

  // A broken file of score overrides is for `score` to report. It need not stop an install.
  return recovering<Scores | undefined>(
    () => ({ before: scoreRepository(root, { scan }), after: scoreRepository(root, { scan: remaining, overlay }) }),
    () => undefined,
  );
}
