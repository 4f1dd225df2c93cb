import { quoted } from "../../ecosystem/shell.ts";
import { changedFiles, shortName } from "../../project/branches.ts";
import { without } from "../../project/collections.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { GateId } from "../../project/config/gates.ts";
import { type Config, parseConfig } from "../../project/config/index.ts";
import { describeError, recovering } from "../../project/errors.ts";
import { CLI, PATHS } from "../../project/paths.ts";
import { isRuntimeFile } from "../../project/runtime-files.ts";
import { entryKey, parseBaseline } from "./baseline/file.ts";
import { type CheckOptions, runGates } from "./check.ts";
import type { Skipped } from "./gate.ts";
import { builtInGate, enabledGateIds } from "./registry.ts";
import { blocks, type CheckReport, type GateReport, isNew } from "./report.ts";
import { committedText } from "./snapshot/git.ts";
import { mergeBase } from "./snapshot/working-tree.ts";

/** What a branch's base holds it to. All of it is read from commits, so the branch has no say in it. */
export interface BaseRules {
  ref: string;
  /** The ref as people write it. */
  name: string;
  config: Config;
  baseline: CheckOptions["baseline"];
  /** The branch changes something that decides what its own `check` finds. */
  areChanged: boolean;
}

/** The rules at the tip of `ref`: a branch could choose its merge base, and so one from before a rule. */
export function baseRulesAt(root: string, ref: string): BaseRules | Skipped {
  const start = mergeBase(root, ref);
  const name = shortName(ref);

  const configText = committedText(root, ref, PATHS.config);
  if (start === undefined || configText === undefined) return { skipped: `${name} has no harness` };

  const areChanged = changedFiles(root, start).some(decidesFindings);

  // A base that is damaged must not keep out the change that mends it.
  return recovering<BaseRules | Skipped>(
    () => {
      const config = parseConfig(configText);
      if (config.level < FROM_LEVEL.gates) return { skipped: `the harness of ${name} has no gates` };

      // The base may have fixed a finding, and dropped its entry, since the branch began.
      const atTip = parseBaseline(committedText(root, ref, PATHS.baseline));
      const atStart = recovering(
        () => parseBaseline(committedText(root, start, PATHS.baseline)),
        () => [],
      );
      const entries = [...atTip, ...without(atStart, atTip, entryKey)];
      return { ref, name, config, baseline: { entries, revision: ref }, areChanged };
    },
    (error) => ({ skipped: `the rules of ${name} cannot be read: ${describeError(error).split("\n")[0]}` }),
  );
}

/**
 * Checks the change by the base's rules. A gate that runs programs does so only if the branch changes the rules, since the branch's own
 * check would otherwise do the same work again.
 */
export async function checkByBaseRules(
  root: string,
  { ref, name, config, baseline, areChanged }: BaseRules,
  options: Omit<CheckOptions, "scope" | "baseline">,
): Promise<CheckReport> {
  const repeated = areChanged ? [] : enabledGateIds(config).filter(runsPrograms);
  const modes = { ...config.gates, ...Object.fromEntries(repeated.map((id) => [id, "off" as const])) };
  const project = { root, config: { ...config, gates: modes } };

  const report = await runGates(project, { ...options, scope: { kind: "since", ref }, baseline });
  if (!areChanged) return report;

  const gates = report.gates.map(withToolFailureAsWarning).map((gate) => withRemedies(gate, name));
  return { ok: gates.every(({ status }) => status !== "fail" && status !== "error"), gates };
}

function runsPrograms(id: GateId): boolean {
  const gate = builtInGate(id);
  return gate === undefined || gate.slow === true;
}

/** A branch may be turning a gate off because its tool is broken, and an error cannot be accepted. */
function withToolFailureAsWarning(gate: GateReport): GateReport {
  if (gate.status !== "error" || !runsPrograms(gate.id) || gate.findings.some(isNew)) return gate;
  return { ...gate, status: "warn", incomplete: true };
}

function withRemedies(gate: GateReport, base: string): GateReport {
  const findings = gate.findings.map((finding) => {
    if (!blocks(finding, gate) || finding.unwaivable) return finding;

    const accept = `${CLI} accept ${quoted(`${finding.file}:${finding.line}`)} --gate ${gate.id} --since ${base} --reason "<why>"`;
    const remedy = `This branch changes the harness's rules, but those of ${base} hold until it is merged. Fix this, or record why it is right: ${accept}`;
    return { ...finding, message: `${finding.message} ${remedy}` };
  });
  return { ...gate, findings };
}

/** Whether a file is part of what runs as `.harness/cli`. The launcher loads the caches in the local folder too. */
export function isPartOfRuntime(file: string): boolean {
  return isRuntimeFile(file) || file === PATHS.packageScope || file.startsWith(`${PATHS.local}/`);
}

function decidesFindings(file: string): boolean {
  return file === PATHS.config || file === PATHS.baseline || isPartOfRuntime(file);
}
