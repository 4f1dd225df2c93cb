import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Config } from "../project/config/index.ts";
import { PATHS } from "../project/paths.ts";
import { formatBaseline } from "../runtime/gates/baseline/file.ts";
import { enabledGateIds, type OnProgress, type ReportedFinding, recordBaseline } from "../runtime/gates/index.ts";
import type { Artifact } from "./plan/artifact.ts";
import type { Notice } from "./reconcile/changes.ts";
import { readThrough } from "./reconcile/tree.ts";
import type { Session } from "./session.ts";

/** Gates whose rules come from the stacks, under the config key of the same name. */
const STACK_GATES = ["layers", "boundaries", "structure"] as const;

export interface FirstFindings {
  artifact: Artifact;
  /** Newly recorded. */
  findings: ReportedFinding[];
  /** Every gate that has had its old findings recorded. */
  gates: string[];
  notices: Notice[];
}

/** Records what was already there for each gate that is on for the first time, so that only new findings block. */
export async function recordFirstFindings(
  session: Session,
  config: Config,
  onProgress?: OnProgress,
): Promise<FirstFindings> {
  const { root, tree, manifest, saved, rebuilding } = session;
  const existing = readThrough(tree, PATHS.baseline);
  const text = existing && new TextDecoder().decode(existing.bytes);

  const enabled = enabledGateIds(config);
  const recorded: readonly string[] = manifest?.baselined ?? (rebuilding && existing ? enabled : []);
  const newRules = STACK_GATES.filter((id) => saved && !isDeepStrictEqual(saved.config[id], config[id]));
  const due = enabled.filter((id) => !recorded.includes(id) || newRules.some((changed) => changed === id));

  const update =
    due.length > 0 && existsSync(root) ? await recordBaseline({ root, config }, due, text, onProgress) : undefined;
  const { findings = [], errors = [] } = update ?? {};
  const done = due.filter((id) => !errors.some(({ gate }) => gate === id));

  return {
    artifact: {
      policy: "seeded",
      path: PATHS.baseline,
      content: update?.text ?? text ?? formatBaseline([]),
      revised: findings.length > 0,
    },
    findings,
    gates: [...new Set([...recorded, ...done])].sort(),
    notices: errors.map(({ gate, reason }) => ({
      message: `The ${gate} gate could not run, so it has no baseline: ${reason}`,
    })),
  };
}
