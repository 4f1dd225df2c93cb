import * as z from "zod/mini";
import { memoised } from "../../../project/memo.ts";
import { relativeTo } from "../../../project/paths.ts";
import { oldLineMatcher } from "../../source/old-lines.ts";
import type { Finding, Finished, GateContext } from "../gate.ts";
import { batchesOf, type Job, jsonDocuments, runJobs, runTool } from "../tools.ts";
import { notIgnoredBySemgrep } from "./semgrep-ignore.ts";

const MINUTES = 20;
const SEMGREP_CONFIG = /^\.?semgrep\.ya?ml$|^\.semgrep(?=\/.+\.ya?ml$)/;

interface Scanner {
  tool: string;
  /** The project's config for it, if there is one, and the arguments that go before the files. */
  configured(context: GateContext): { file: string; args: string[] } | undefined;
  files: RegExp;
  /** Leaves out the files that its own ignore list names, where it would scan any that it is given. */
  narrow?(context: GateContext, files: string[]): Promise<string[]>;
  read(report: unknown, status: number | null): Finding[];
}

const semgrepReport = z.object({
  results: z.array(
    z.object({
      check_id: z.string(),
      path: z.string(),
      start: z.object({ line: z.number() }),
      extra: z.object({ message: z.string(), severity: z.string() }),
    }),
  ),
});

const banditReport = z.object({
  errors: z._default(z.array(z.object({ filename: z.string(), reason: z.string() })), []),
  results: z.array(
    z.object({
      test_id: z.string(),
      filename: z.string(),
      line_number: z.number(),
      issue_text: z.string(),
      issue_severity: z.string(),
    }),
  ),
});

const semgrep: Scanner = {
  tool: "semgrep",
  files: /./,
  narrow: notIgnoredBySemgrep,
  configured({ allPaths }) {
    const configs = [...new Set([...allPaths()].flatMap((file) => SEMGREP_CONFIG.exec(file) ?? []))];
    const args = ["scan", "--json", "--quiet", "--metrics=off", "--disable-version-check"];
    return configs[0] === undefined
      ? undefined
      : { file: configs[0], args: [...args, ...configs.map((file) => `--config=${file}`)] };
  },
  read(report, status) {
    // Semgrep prints an empty list of results even when its rules do not load.
    if (status !== 0 && status !== 1) throw new Error("failed");

    return semgrepReport.parse(report).results.map(({ check_id, path, start, extra }) => ({
      rule: `semgrep:${check_id}`,
      file: path,
      line: start.line,
      message: extra.message,
      advisory: ["INFO", "LOW"].includes(extra.severity),
    }));
  },
};

const bandit: Scanner = {
  tool: "bandit",
  files: /\.py$/,
  configured({ read }) {
    const file =
      [".bandit", "bandit.yaml", "bandit.yml", ".bandit.yaml", ".bandit.yml"].find(
        (name) => read(name) !== undefined,
      ) ?? (/^\[tool\.bandit[\].]/m.test(read("pyproject.toml") ?? "") ? "pyproject.toml" : undefined);
    return file === undefined
      ? undefined
      : { file, args: ["-q", "-f", "json", file === ".bandit" ? "--ini" : "-c", file] };
  },
  read(report) {
    const { errors, results } = banditReport.parse(report);
    const unread = errors.map(({ filename: file, reason }) => ({
      rule: "bandit:unreadable",
      file,
      line: 1,
      message: `Bandit did not scan this file: ${reason}.`,
      advisory: true,
    }));

    const found = results.map(({ test_id, filename, line_number, issue_text, issue_severity }) => ({
      rule: `bandit:${test_id}`,
      file: filename,
      line: line_number,
      // Bandit's B105, B106 and B107 quote the password that they found.
      message: /^B10[567]$/.test(test_id) ? "Possible hardcoded password." : issue_text,
      advisory: issue_severity === "LOW",
    }));
    return [...unread, ...found];
  },
};

/** Runs Semgrep and Bandit, each only if the project has a config for it. */
export async function runScanners(context: GateContext): Promise<Finished> {
  const jobs = [semgrep, bandit].flatMap((scanner): Job[] => {
    const files = context.paths.filter((file) => scanner.files.test(file));
    const config = files.length === 0 ? undefined : scanner.configured(context);
    return config ? [{ file: config.file, run: () => scan(context, scanner, config.args, files) }] : [];
  });

  const finished = await runJobs(jobs);
  return { ...finished, findings: warnOfOldLines(context, finished.findings) };
}

async function scan(context: GateContext, scanner: Scanner, options: string[], all: string[]): Promise<Finding[]> {
  const { root } = context;
  const files = (await scanner.narrow?.(context, all)) ?? all;
  const findings: Finding[][] = [];

  for (const batch of batchesOf(files.map((file) => `./${file}`))) {
    const call = { tool: scanner.tool, args: [...options, ...batch], folder: "", minutes: MINUTES };
    findings.push(await runTool(root, call, ({ stdout, status }) => scanner.read(jsonDocuments(stdout)[0], status)));
  }
  return findings.flat().map((finding) => ({ ...finding, file: relativeTo(root, finding.file) }));
}

/** An install does not run these scanners, so the baseline lacks their old findings. A change answers for its own lines. */
function warnOfOldLines({ scope, read, readBefore }: GateContext, findings: Finding[]): Finding[] {
  if (scope.kind === "tree") return findings;

  const isOldIn = memoised((file: string) => oldLineMatcher(read(file), readBefore?.(file)));
  return findings.map((finding) => (isOldIn(finding.file)(finding.line) ? { ...finding, advisory: true } : finding));
}
