import { VERSION } from "../../project/version.ts";
import { DIMENSIONS, type DimensionId, LEVELS, type LevelRequirement } from "./model.ts";
import { type OverrideLevel, type Overrides, readOverrides } from "./overrides.ts";
import { openScanned, type Scan, type ScanGap, scanRepository } from "./scan.ts";
import { uncountedRemedy } from "./uncounted.ts";

export { scanRepository };

export interface Points {
  earned: number;
  max: number;
  percent: number;
}

interface DimensionScore extends Points {
  id: DimensionId;
  title: string;
  /** False when all of its checks are off. */
  applicable: boolean;
}

export interface CheckResult {
  id: string;
  dimension: DimensionId;
  title: string;
  points: number;
  earned: number;
  passed: boolean;
  evidence: string;
  remediation: string;
  severity: OverrideLevel;
}

interface Level {
  index: number;
  name: string;
  /** What the next level needs, such as "sensors ≥ 60%". */
  nextLevelGaps: string[];
  /** The ids of the failing checks that would help to close those gaps, the most valuable first. */
  nextLevelChecks: string[];
  capped: boolean;
  capReason?: string;
}

export interface ScoreReport {
  tool: { name: string; version: string };
  root: string;
  truncated: boolean;
  verdicts: { maturity: { status: "complete" | "incomplete"; reasons: ScanGap[] } };
  level: Level;
  score: Points;
  dimensions: DimensionScore[];
  checks: CheckResult[];
  preset: Overrides;
}

export interface ScoreOptions {
  /** Files as they would be after an install, by path relative to the root. */
  overlay?: ReadonlyMap<string, string>;
  /** An earlier `scanRepository(root)`, so that two scores share one walk. */
  scan?: Scan;
  /** A file of overrides to use in place of .harness-score.json. */
  overridesFile?: string;
}

/** Reads files only: no git, no network, and nothing is run. */
export function scoreRepository(root: string, options: ScoreOptions = {}): ScoreReport {
  const preset = readOverrides(root, options.overridesFile);
  const scan = options.scan ?? scanRepository(root);
  const tree = openScanned(root, scan, options.overlay);

  const checks = DIMENSIONS.flatMap((dimension) =>
    dimension.checks.map(({ id, title, points, remedy, run }): CheckResult => {
      const { passed, evidence } = run(tree);
      const severity = preset.resolved.find((override) => override.id === id)?.severity ?? "error";
      const earned = passed ? points : 0;
      const remediation = (!passed && uncountedRemedy(tree, id, title)) || remedy;
      return { id, dimension: dimension.id, title, points, earned, passed, evidence, remediation, severity };
    }),
  );

  const active = checks.filter((check) => check.severity !== "off");
  const dimensions = DIMENSIONS.map(({ id, title }) => {
    const points = pointsOf(checksIn(active, id));
    return { id, title, ...points, applicable: points.max > 0 };
  });

  const truncated = scan.gaps.length > 0;
  return {
    tool: { name: "create-harness", version: VERSION },
    root,
    truncated,
    verdicts: { maturity: { status: truncated ? "incomplete" : "complete", reasons: scan.gaps } },
    level: levelOf(active),
    score: pointsOf(active),
    dimensions,
    checks,
    preset,
  };
}

function checksIn(checks: readonly CheckResult[], part: string): CheckResult[] {
  return checks.filter((check) => part === "total" || check.dimension === part);
}

function pointsOf(checks: readonly CheckResult[]): Points {
  const earned = checks.reduce((sum, check) => sum + check.earned, 0);
  const max = checks.reduce((sum, check) => sum + check.points, 0);
  return { earned, max, percent: max === 0 ? 0 : Math.round((earned / max) * 100) };
}

function levelOf(checks: readonly CheckResult[]): Level {
  const isMet = (need: LevelRequirement): boolean =>
    Object.entries(need).some(([part, least]) => pointsOf(checksIn(checks, part)).percent >= least);
  const checksFor = (need: LevelRequirement): CheckResult[] =>
    Object.keys(need).flatMap((part) => checksIn(checks, part));

  const next = LEVELS.findIndex(({ needs }) => !needs.every(isMet));
  const index = (next === -1 ? LEVELS.length : next) - 1;
  const gaps = LEVELS[next]?.needs.filter((need) => !isMet(need)) ?? [];
  const helpful = [...new Set(gaps.flatMap(checksFor))].filter((check) => !check.passed);
  const unreachable = gaps.find((need) => checksFor(need).length === 0);

  return {
    index,
    name: LEVELS[index]?.name ?? "",
    nextLevelGaps: gaps.map(describeRequirement),
    nextLevelChecks: helpful.sort((a, b) => b.points - a.points).map((check) => check.id),
    capped: unreachable !== undefined,
    capReason: unreachable && `L${next} needs ${describeRequirement(unreachable)}, and all of those checks are off.`,
  };
}

function describeRequirement(need: LevelRequirement): string {
  return Object.entries(need)
    .map(([part, least]) => `${part} ≥ ${least}%`)
    .join(" or ");
}
