import { markdownTable } from "../../../project/markdown.ts";
import type { EarlierScore, ScoreDiff } from "../../../runtime/score/diff.ts";
import type { CheckResult, Points, ScoreReport } from "../../../runtime/score/index.ts";
import type { ScoreProof } from "../../../runtime/score/proof.ts";
import { paint, printable, table } from "../../output.ts";
import { probesText } from "./probes-text.ts";

export interface Assessment {
  report: ScoreReport;
  baseline?: EarlierScore;
  diff?: ScoreDiff;
  proof?: ScoreProof;
}

const MARKS = { pass: "green", fail: "red", off: "dim" } as const;

export function scoreText({ report, diff, proof }: Assessment): string {
  const bars = report.dimensions.map((dimension) => {
    const filled = Math.round(dimension.percent / 5);
    return [dimension.title, "█".repeat(filled) + "░".repeat(20 - filled), pointsText(dimension)];
  });

  const checks = report.checks.flatMap((check) => {
    const mark = markOf(check);
    return [
      `${paint(MARKS[mark], mark.padEnd(4))}  ${check.id.padEnd(6)}  ${check.title} (${check.points})`,
      paint("dim", printable(check.evidence)),
      ...(mark === "fail" ? [paint("cyan", check.remediation)] : []),
    ].join(`\n${" ".repeat(14)}`);
  });

  const sections = [
    checks.join("\n"),
    table(bars),
    paint("bold", headline(report)),
    nextLevel(report),
    diff && changes(diff),
    proof && `${probesText(proof.probes)}\n\n${table(proofRows(proof))}\n${proofHeadline(proof)}`,
  ];
  return sections.filter(Boolean).join("\n\n");
}

export function scoreMarkdown({ report, diff, proof }: Assessment): string {
  const dimensions = report.dimensions.map((dimension) => [dimension.title, pointsText(dimension)]);
  const checks = report.checks.map((check) => [
    `${check.id} ${check.title}`,
    markOf(check),
    `${check.earned}/${check.points}`,
    check.evidence,
    check.passed ? "" : check.remediation,
  ]);

  const sections = [
    `# Harness score: ${headline(report)}`,
    markdownTable(["Dimension", "Points"], dimensions),
    nextLevel(report),
    diff && changes(diff),
    proof && `${proofHeadline(proof)}\n\n${markdownTable(["Check", "Proof", "Detail"], proofRows(proof))}`,
    markdownTable(["Check", "Result", "Points", "Evidence", "Remedy"], checks),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function markOf({ severity, passed }: CheckResult): keyof typeof MARKS {
  if (severity === "off") return "off";
  return passed ? "pass" : "fail";
}

function pointsText({ earned, max, percent }: Points): string {
  return max === 0 ? "off" : `${earned}/${max} (${percent}%)`;
}

function headline({ level, score }: ScoreReport): string {
  return `L${level.index} ${level.name}, ${pointsText(score)}`;
}

function nextLevel({ level, checks }: ScoreReport): string | undefined {
  if (level.capped || level.nextLevelGaps.length === 0) return level.capReason;

  const steps = level.nextLevelChecks
    .flatMap((id) => checks.filter((check) => check.id === id))
    .map(({ id, points, remediation }) => `- ${id} (+${points}) ${remediation}`);
  return [`L${level.index + 1} needs ${level.nextLevelGaps.join(", ")}:`, ...steps].join("\n");
}

function changes({ level, score, checksChanged, presetChanged }: ScoreDiff): string {
  return [
    `Since the baseline: L${level.before} to L${level.after}, ${score.before.earned} to ${score.after.earned} points.`,
    ...checksChanged.map(({ id, title, change }) => `- ${id} ${title}: ${change.replace("-", " ")}`),
    ...(presetChanged ? ["- Different checks are turned off."] : []),
  ].join("\n");
}

function proofHeadline({ enforced, claimed }: ScoreProof): string {
  return `Enforced: ${enforced} of the ${claimed} points earned for hooks.`;
}

function proofRows({ checks }: ScoreProof): string[][] {
  return checks.map(({ id, status, detail }) => [id, status.replace("-", " "), detail]);
}
