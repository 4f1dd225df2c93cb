import * as z from "zod/mini";
import { openProject } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { findRoot } from "../../../project/paths.ts";
import { runDoctor, runHookProbes } from "../../../runtime/doctor/index.ts";
import { badgeSvg } from "../../../runtime/score/badge.ts";
import { diffScores, readEarlierScore } from "../../../runtime/score/diff.ts";
import { type ScoreReport, scoreRepository } from "../../../runtime/score/index.ts";
import { proveScore, type ScoreProof } from "../../../runtime/score/proof.ts";
import { actWith, addCommand, jsonFlag, option, textOption, toggle } from "../../command.ts";
import { refuseBoth } from "../../options.ts";
import { paint, print, printError, printJson, writeReport } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { type Assessment, scoreMarkdown, scoreText } from "./score-text.ts";
import { targetFolder } from "./target.ts";

const scoreFlags = z.object({
  json: jsonFlag,
  md: textOption("--md <file>", "write a Markdown report; - prints it"),
  badge: textOption("--badge <file>", "write an SVG badge"),
  minLevel: textOption("--min-level <0..4>", "exit 1 below this level"),
  diff: textOption("--diff <file>", "compare with an earlier --json report"),
  regression: option("--no-regression", "with --diff, exit 1 when a passing check is lost", z.optional(z.boolean())),
  prove: toggle("run the repository's hooks, and show which points are enforced"),
  config: textOption("--config <file>", "check overrides, in place of .harness-score.json"),
  quiet: option("-q, --quiet", "print no report", z.optional(z.boolean())),
});

type ScoreFlags = z.output<typeof scoreFlags>;

export const scoreCommand: Registrar = (program, context) => {
  const summary = "Rate how ready a repository is for agents, from L0 to L4";
  const command = addCommand(program, GROUPS.assess, "score", summary);
  command.argument("[dir]", "a repository, with or without a harness");

  actWith(command, context, scoreFlags, async (flags, [dir]) => {
    checkFlags(flags);
    const assessment = await assess(targetFolder(dir, context), flags);
    const failures = failuresOf(assessment, flags);
    printAssessment(assessment, failures.length === 0, flags);

    for (const failure of failures) printError(paint("red", failure, process.stderr));
    process.exitCode = assessment.report.truncated ? 2 : Math.sign(failures.length);
  });
};

function checkFlags({ minLevel = "0", regression, diff, json, md, badge }: ScoreFlags): void {
  if (!/^L?[0-4]$/i.test(minLevel)) throw new HarnessError(`"${minLevel}" is not a level`, { remedy: "Use 0 to 4." });
  if (json && [md, badge].includes("-")) refuseBoth("--json", "a report to -");
  if (regression || diff !== undefined) return;

  throw new HarnessError("--no-regression needs --diff", { remedy: "Name a report that `score --json` wrote." });
}

async function assess(root: string, flags: ScoreFlags): Promise<Assessment> {
  const baseline = flags.diff === undefined ? undefined : readEarlierScore(flags.diff);
  const report = scoreRepository(root, { overridesFile: flags.config });
  const diff = baseline && !report.truncated ? diffScores(baseline, report) : undefined;
  return { report, baseline, diff, proof: flags.prove ? await prove(report) : undefined };
}

async function prove({ root, checks }: ScoreReport): Promise<ScoreProof> {
  const { probes } = await (findRoot(root) === root ? runDoctor(openProject(root)) : runHookProbes(root));
  return proveScore(checks, probes);
}

function printAssessment(assessment: Assessment, ok: boolean, { json, md, badge, quiet }: ScoreFlags): void {
  const { report, baseline, diff, proof } = assessment;

  if (badge !== undefined) writeReport(badge, badgeSvg(report));
  if (md !== undefined) writeReport(md, scoreMarkdown(assessment));

  if (json) printJson({ ok, ...report, ...(diff && { current: report, baseline, diff }), proof });
  else if (!quiet && md !== "-" && badge !== "-") print(scoreText(assessment));
}

function failuresOf({ report, diff, proof }: Assessment, { minLevel = "0", regression }: ScoreFlags): string[] {
  const { level, verdicts } = report;
  const least = Number(minLevel.at(-1));
  const lost = regression ? [] : (diff?.regressions ?? []);

  return [
    ...verdicts.maturity.reasons.map(({ code, path }) => `The scan is incomplete: ${code} at ${path}.`),
    level.index < least &&
      `L${level.index} is below L${least}. The next level needs ${level.nextLevelGaps.join(", ")}.`,
    lost.length > 0 && `These checks passed before and now fail: ${lost.join(", ")}.`,
    proof?.ok === false && "Some earned points are not enforced.",
  ].filter((failure) => failure !== false);
}
