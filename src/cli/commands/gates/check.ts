import * as z from "zod/mini";
import type { GateId } from "../../../project/config/gates.ts";
import type { Project } from "../../../project/config/index.ts";
import { baseRulesAt, checkByBaseRules } from "../../../runtime/gates/base-rules.ts";
import { runGates } from "../../../runtime/gates/check.ts";
import { acceptedAnnotations, checkSarif, githubAnnotations } from "../../../runtime/gates/formats.ts";
import type { GateScope } from "../../../runtime/gates/gate.ts";
import { logGateRun } from "../../../runtime/gates/log.ts";
import { type CheckReport, exitCodeOf } from "../../../runtime/gates/report.ts";
import { stagedRules, unstagedRules } from "../../../runtime/gates/staged-rules.ts";
import { actWith, addCommand, textOption, toggle } from "../../command.ts";
import { chosenFormat, refuseBoth } from "../../options.ts";
import { appendReport, print, printJson } from "../../output.ts";
import { type CommandContext, GROUPS, type Registrar } from "../../program.ts";
import { withProgress } from "../../progress.ts";
import { checkoutOf, parseGateIds, rootFlag } from "./arguments.ts";
import { checkMarkdown } from "./check-markdown.ts";
import { checkText } from "./check-text.ts";

const FORMATS = ["text", "json", "sarif", "github"] as const;

const checkFlags = z.object({
  staged: toggle("check what the next commit changes, as the index has it"),
  since: textOption("--since <ref>", "check what differs from the merge base with this ref, committed or not"),
  base: textOption("--base <ref>", "the same, by that ref's config and baseline, as CI does for a pull request"),
  root: rootFlag,
  all: toggle("also run the slow and networked gates"),
  format: textOption("--format <format>", FORMATS.join(", ")),
  json: toggle("the same as --format json"),
  summary: textOption("--summary <file>", "also add the new findings and the skips to this Markdown file"),
});

type Flags = z.output<typeof checkFlags>;

/** A finished check, and what the formats need beside its report. */
interface Checked {
  root: string;
  report: CheckReport;
  text: string;
  annotations(): string[];
  markdown(): string;
}

export const checkCommand: Registrar = (program, context) => {
  const summary = "Run the gates; only findings that are not in the baseline block";
  const command = addCommand(program, GROUPS.enforce, "check", summary)
    .argument("[gate...]", "run only these, even if they are off or slow")
    .addHelpText("after", "\nExamples:\n  check --staged\n  check secrets security\n  check --all --since origin/main");

  actWith(command, context, checkFlags, async (flags, names) => {
    const gates = parseGateIds(names);
    const format = chosenFormat(FORMATS, flags);
    const [first, second] = (["staged", "since", "base"] as const).filter((flag) => flags[flag] !== undefined);
    if (second) refuseBoth(`--${first}`, `--${second}`);

    const checked = await (flags.base === undefined
      ? byOwnRules(context, flags, gates)
      : byBaseRules(checkoutOf(context, flags.root), flags.base, gates, flags.all));

    if (format === "json") printJson(checked.report);
    else if (format === "sarif") printJson(checkSarif(checked.report, checked.root));
    else print([...(format === "github" ? checked.annotations() : []), checked.text].join("\n"));

    if (flags.summary) appendReport(flags.summary, checked.markdown());
    process.exitCode = exitCodeOf(checked.report);
  });
};

async function byOwnRules(context: CommandContext, flags: Flags, gates: GateId[]): Promise<Checked> {
  const { staged, since, all } = flags;
  const scope: GateScope = since === undefined ? { kind: staged ? "staged" : "tree" } : { kind: "since", ref: since };
  const root = checkoutOf(context, flags.root);
  const open = (): Project => context.open(root);
  const { project, baseline } = staged ? stagedRules(root, open) : { project: open() };

  const started = Date.now();
  const report = await withProgress((onProgress) => runGates(project, { gates, scope, all, baseline, onProgress }));
  logGateRun(project, report, { scope, started });

  const leftOut = baseline && !report.ok ? unstagedRules(root) : [];
  const hints = leftOut.map((file) => `${file} has changes that are not staged. They count once you \`git add\` it.`);

  return {
    root,
    report,
    text: [checkText(report, scope.kind === "staged" && gates.length === 0), ...hints].join("\n"),
    annotations: () => githubAnnotations(report, root),
    markdown: () => checkMarkdown(report, "Checks"),
  };
}

async function byBaseRules(root: string, ref: string, gates: GateId[], all = false): Promise<Checked> {
  const rules = baseRulesAt(root, ref);

  if ("skipped" in rules) {
    const text = `Only this branch's own rules judge it: ${rules.skipped}.`;
    const report = { ok: true, gates: [], skipped: rules.skipped };
    return { root, report, text, annotations: () => [], markdown: () => "" };
  }

  const report = await withProgress((onProgress) => checkByBaseRules(root, rules, { gates, all, onProgress }));
  // With the same rules, the branch's own check comes next and would say it all again.
  const isNews = rules.areChanged || !report.ok;

  return {
    root,
    report,
    text: `By the rules of ${rules.name}:\n${checkText(report, false)}`,
    annotations: () => (isNews ? [...githubAnnotations(report, root), ...acceptedAnnotations(report, root)] : []),
    markdown: () => (isNews ? checkMarkdown(report, "Checks by the base's rules") : ""),
  };
}
