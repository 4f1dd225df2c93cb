import { without } from "../../project/collections.ts";
import type { ClientId } from "../../project/config/answers.ts";
import { withScratchFolder } from "../../project/files.ts";
import { isRepository } from "../../project/git.ts";
import { CLI } from "../../project/paths.ts";
import { counted } from "../../project/text.ts";
import { writtenFiles } from "../checkpoints/brought-in.ts";
import { type GateScope, type ReportedFinding, runGates, weakenedChecks } from "../gates/index.ts";
import { logGateRun } from "../gates/log.ts";
import { blocks } from "../gates/report.ts";
import { type HookExtension, placed, type StopVerdict, type Work } from "./extension.ts";

const MAX_FINDINGS = 10;

/** Objects to new findings in the session's changes, and to checks that it weakened with no reason on record. */
export const stopGates: HookExtension = {
  id: "gates",
  async beforeStop(session, { work }) {
    const verdicts: StopVerdict[] = [];

    for (const each of work) {
      if (each.project.config.hooks?.stopGates === false || each.change.files.length === 0) continue;
      verdicts.push(...placed(session, each, await judge(each, session.client)));
    }
    return verdicts;
  },
};

async function judge(work: Work, client: ClientId): Promise<StopVerdict[]> {
  const { project, change } = work;
  const scope = scopeOf(work);
  const started = Date.now();
  const report = await runGates(project, { scope });
  // Runs that checked nothing would bury those that decided something.
  if (report.gates.some(({ status }) => status !== "skip")) logGateRun(project, report, { scope, started, client });

  const blocking = report.gates.flatMap((gate) => gate.findings.filter((finding) => blocks(finding, gate)));
  const broken = report.gates.filter(({ status }) => status === "error");
  const weakened = broken.some(({ id }) => id === "tests") ? [] : await weakenedChecks(project, scope);
  const findings = await ownFindings(work, blocking);

  const verdicts: StopVerdict[] = broken.map(({ id, reason }) => ({
    notice: `The harness's ${id} gate could not run: ${reason}`,
    unchecked: true,
  }));

  if (findings.length > 0) {
    const advice = `Fix the cause, and confirm with \`${CLI} check --since ${change.base.slice(0, 12)}\`.`;
    const heading = `The gates found ${counted(findings.length, "new problem")} in the changed files:`;
    verdicts.push({ reason: [heading, ...listed(findings), advice].join("\n") });
  }
  if (weakened.length > 0) {
    verdicts.push({
      reason: ["The change weakens checks, and no reason is on record:", ...listed(weakened)].join("\n"),
    });
  }
  return verdicts;
}

function scopeOf(work: Work): GateScope {
  if (!work.isKnown) return isRepository(work.project.root) ? { kind: "since", ref: "HEAD" } : { kind: "tree" };

  const read = (file: string): string | undefined => work.change.readBefore(file)?.toString();
  return { kind: "from", earlier: { paths: writtenFiles(work.project.root, work.change), read } };
}

/** A file may have held a finding of the user's before the session edited it. The gates read its earlier text to tell. */
async function ownFindings(
  { project, change, isKnown }: Work,
  all: readonly ReportedFinding[],
): Promise<ReportedFinding[]> {
  const findings = all.filter(({ file }) => !isKnown || change.files.includes(file));
  if (!isKnown || findings.length === 0) return findings;

  const nameOf = ({ file, fingerprint }: ReportedFinding): string => `${file}\0${fingerprint}`;
  const earlier = await withScratchFolder(async (root) => {
    await change.writeBefore(root, [...new Set(findings.map(({ file }) => file))]);
    const { gates } = await runGates({ ...project, root }, { scope: { kind: "tree" } });
    return gates.flatMap((gate) => gate.findings);
  }).catch((): ReportedFinding[] => []);

  return without(findings, earlier, nameOf);
}

function listed(findings: readonly ReportedFinding[]): string[] {
  const lines = findings.map(({ file, line, message, gate }) => `${file}:${line}: ${message} (${gate})`);
  return lines.length > MAX_FINDINGS
    ? [...lines.slice(0, MAX_FINDINGS), `… and ${lines.length - MAX_FINDINGS} more`]
    : lines;
}
