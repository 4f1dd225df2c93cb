import { statSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { readText } from "../../../project/text.ts";
import { type ProgramCall, runTool } from "../tools.ts";

const MINUTES = 120;

export interface Tally {
  caught: number;
  missed: number;
  /** Where the tool's user finds the mutants that were missed. */
  details: string;
}

export interface MutationTester {
  /** Matches the paths of the files that may configure it. */
  file: RegExp;
  /** What such a file holds when it does. */
  section: RegExp;
  run(root: string, folder: string, config: string): Promise<Tally>;
}

const strykerReport = z.object({
  files: z.record(z.string(), z.object({ mutants: z.array(z.object({ status: z.string() })) })),
});

const count = z._default(z.number(), 0);
const mutmutStats = z.object({
  killed: z.number(),
  survived: z.number(),
  timeout: count,
  no_tests: count,
  suspicious: count,
});

const stryker: MutationTester = {
  file: /(^|\/)\.?stryker\.conf(ig)?\.(json|[cm]?js)$/,
  section: /./,
  async run(root, folder, config) {
    const report = /jsonReporter\W+fileName["']?: ?["']([^"']+)/.exec(config)?.[1] ?? "reports/mutation/mutation.json";
    const call = { tool: "stryker", args: ["run", "--reporters", "json"], folder, minutes: MINUTES };
    const { files } = await freshReport(root, call, report, strykerReport);

    const statuses = Object.values(files).flatMap(({ mutants }) => mutants.map(({ status }) => status));
    const total = (...kinds: string[]): number => statuses.filter((status) => kinds.includes(status)).length;
    return { caught: total("Killed", "Timeout"), missed: total("Survived", "NoCoverage"), details: report };
  },
};

const mutmut: MutationTester = {
  file: /(^|\/)(pyproject\.toml|setup\.cfg)$/,
  section: /^\[(tool\.)?mutmut\]/m,
  async run(root, folder) {
    await runTool(root, { tool: "mutmut", args: ["run"], folder, minutes: MINUTES }, ({ status }) =>
      z.literal(0).parse(status),
    );

    const call = { tool: "mutmut", args: ["export-cicd-stats"], folder, minutes: MINUTES };
    const stats = await freshReport(root, call, "mutants/mutmut-cicd-stats.json", mutmutStats);
    const missed = stats.survived + stats.no_tests + stats.suspicious;
    return { caught: stats.killed + stats.timeout, missed, details: "`mutmut results`" };
  },
};

export const TESTERS: readonly MutationTester[] = [stryker, mutmut];

/** The report that this run wrote. The exit status cannot tell: Stryker's is 1 for a crash and for a low score alike. */
function freshReport<T extends z.ZodMiniType>(
  root: string,
  call: ProgramCall,
  report: string,
  schema: T,
): Promise<z.output<T>> {
  const file = path.resolve(root, call.folder, report);
  const writtenAt = (): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const before = writtenAt();

  return runTool(root, call, () => {
    if (writtenAt() === before) throw new Error("no new report");
    return schema.parse(JSON.parse(readText(file) ?? ""));
  });
}
