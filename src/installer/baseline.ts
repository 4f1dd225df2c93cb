import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { Config } from "../project/config/index.ts";
import { tryGit } from "../project/git.ts";
import { CLI, PATHS } from "../project/paths.ts";
import { counted } from "../project/text.ts";
import { formatBaseline, isFirstVersion } from "../runtime/gates/baseline/file.ts";
import type { BaselineUpdate } from "../runtime/gates/baseline/update.ts";
import {
  enabledGateIds,
  type OnProgress,
  type ReportedFinding,
  recordBaseline,
  updateBaseline,
} from "../runtime/gates/index.ts";
import { isBuiltIn } from "../runtime/gates/registry.ts";
import type { Artifact } from "./plan/artifact.ts";
import type { Notice } from "./reconcile/changes.ts";
import { readThrough } from "./reconcile/disk.ts";
import type { Session } from "./session.ts";

/** Gates whose rules come from the stacks, under the config key of the same name. */
const STACK_GATES = ["layers", "boundaries", "structure"] as const;

const FOUND_MORE = `Committed files hold secrets that are not in the baseline, so \`${CLI} check\` fails. Remove them, or accept them with \`baseline --grow secrets\`.`;

export interface FirstFindings {
  artifact: Artifact;
  /** Newly recorded. */
  findings: ReportedFinding[];
  /** Secrets that no commit holds. They are not recorded, and will block. */
  uncommitted: ReportedFinding[];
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
  const { root, disk, manifest, saved, rebuilding } = session;
  const existing = readThrough(disk, PATHS.baseline);
  const text = existing && new TextDecoder().decode(existing.bytes);

  // An install runs no command of the team's or of a pack's.
  const enabled = enabledGateIds(config).filter(isBuiltIn);
  const recorded: readonly string[] = manifest?.baselined ?? (rebuilding && existing ? enabled : []);
  const newRules = STACK_GATES.filter((id) => saved && !isDeepStrictEqual(saved.config[id], config[id]));
  const due = enabled.filter((id) => !recorded.includes(id) || newRules.some((changed) => changed === id));

  const project = { root, config };
  const migrated = isFirstVersion(text)
    ? await updateBaseline(project, text, {
        gates: enabled.filter((id) => id === "secrets"),
        grow: false,
        heldBy: lastInstallCommit(root),
        onProgress,
      })
    : undefined;
  const current = migrated?.text ?? text;

  const update =
    due.length > 0 && existsSync(root) ? await recordBaseline(project, due, current, onProgress) : undefined;
  const { findings = [], errors = [] } = update ?? {};
  const { uncommitted = [] } = (due.includes("secrets") ? update : migrated) ?? {};
  const foundMore = migrated !== undefined && migrated.findings.length > 0 && !due.includes("secrets");
  const done = due.filter((id) => !errors.some(({ gate }) => gate === id));

  return {
    artifact: {
      policy: "seeded",
      path: PATHS.baseline,
      content: update?.text ?? current ?? formatBaseline([]),
      revised: findings.length > 0 || migrated !== undefined,
    },
    findings,
    uncommitted,
    gates: [...new Set([...recorded, ...done])].sort(),
    notices: [...(update ? gapsIn(update) : []), ...(foundMore ? [{ message: FOUND_MORE }] : [])],
  };
}

/** A secret that this commit held and the baseline lacks is one that the earlier release could not find, not a new one. */
function lastInstallCommit(root: string): string | undefined {
  return tryGit(root, ["log", "-1", "--format=%H", "--", PATHS.manifest]) || undefined;
}

function gapsIn({ errors, absent }: BaselineUpdate): Notice[] {
  const notRead = `The baseline lacks the old findings of ${counted(absent, "file")} not at hand, as in a sparse checkout. Record them with \`baseline --grow\` in a full one.`;

  return [
    ...errors.map(({ gate, reason }) => `The ${gate} gate could not run, so it has no baseline: ${reason}`),
    ...(absent > 0 ? [notRead] : []),
  ].map((message) => ({ message }));
}
