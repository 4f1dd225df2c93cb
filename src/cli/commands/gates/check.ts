import { HarnessError } from "../../../project/errors.ts";
import type { Scope } from "../../../runtime/gates/gate.ts";
import { type CheckReport, exitCodeOf } from "../../../runtime/gates/report.ts";
import { appendEvent } from "../../../runtime/records/append.ts";
import { print, printJson } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { parseGateIds } from "./arguments.ts";
import { checkText } from "./check-text.ts";
import { withProgress } from "./progress.ts";

const FORMATS = ["text", "json", "sarif", "github"] as const;
type Format = (typeof FORMATS)[number];

interface CheckFlags {
  staged?: boolean;
  since?: string;
  all?: boolean;
  json?: boolean;
  format?: string;
}

export const checkCommand: Registrar = (program, context) => {
  program
    .command("check")
    .helpGroup(GROUPS.enforce)
    .description("Run the gates. Only findings that are not in the baseline block.")
    .argument("[gate...]", "run only these, even if they are off or slow")
    .option("--staged", "check what the next commit changes, as the index has it")
    .option("--since <ref>", "check what differs from the merge base with this ref, committed or not")
    .option("--all", "also run the slow and networked gates")
    .option("--format <format>", FORMATS.join(", "))
    .option("--json", "the same as --format json")
    .addHelpText("after", "\nExamples:\n  check --staged\n  check secrets security\n  check --all --since origin/main")
    .action(async (names: string[], flags: CheckFlags) => {
      const [gates, scope, format] = [parseGateIds(names), scopeOf(flags), formatOf(flags)];
      const project = context.project();

      const { runGates } = await import("../../../runtime/gates/check.ts");
      const report = await withProgress((onProgress) =>
        runGates(project, { gates, scope, all: flags.all, onProgress }),
      );

      if (project.config.track === "pro") appendEvent(project.root, "gate", toEvent(report, scope));
      await printReport(report, format, project.root);
      process.exitCode = exitCodeOf(report);
    });
};

function scopeOf({ staged, since }: CheckFlags): Scope {
  if (since === undefined) return { kind: staged ? "staged" : "tree" };
  if (!staged) return { kind: "since", ref: since };

  throw new HarnessError("--staged and --since cannot be used together", { remedy: "Leave one of them out." });
}

function formatOf({ json, format: name = json ? "json" : "text" }: CheckFlags): Format {
  const format = FORMATS.find((each) => each === name.toLowerCase());
  if (!format) throw new HarnessError(`"${name}" is not a format`, { remedy: `Use one of ${FORMATS.join(", ")}.` });
  if (!json || format === "json") return format;

  throw new HarnessError(`--json and --format ${format} cannot be used together`, { remedy: "Leave one of them out." });
}

async function printReport(report: CheckReport, format: Format, root: string): Promise<void> {
  if (format === "json") return printJson(report);
  if (format === "text") return print(checkText(report));

  const { checkSarif, githubAnnotations } = await import("../../../runtime/gates/formats.ts");
  if (format === "sarif") return printJson(checkSarif(report, root));

  print([...githubAnnotations(report, root), checkText(report)].join("\n"));
}

function toEvent({ ok, gates }: CheckReport, scope: Scope): object {
  const outcomes = gates.map(({ id, status, findings }) => {
    const fresh = findings.filter((finding) => !finding.baselined);
    return { id, status, findings: fresh.length, rules: [...new Set(fresh.map((finding) => finding.rule))] };
  });
  return { ok, scope: scope.kind, gates: outcomes };
}
