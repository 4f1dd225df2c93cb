import { defaultBranchOf, NO_COMMIT } from "../../../project/branches.ts";
import { without } from "../../../project/collections.ts";
import type { GateId } from "../../../project/config/gates.ts";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { isRepository, tryGit } from "../../../project/git.ts";
import { baseRulesAt } from "../base-rules.ts";
import { runGates } from "../check.ts";
import type { GateScope } from "../gate.ts";
import { builtInGate, enabledGateIds, enabledGates } from "../registry.ts";
import { isNew, type ReportedFinding } from "../report.ts";
import { pendingIn } from "./pending.ts";

export interface Wanted {
  file: string;
  /** Only these gates, even if they are off or slow. By default, the gates that the config turns on. */
  gates?: readonly GateId[];
  /** Where the change began. By default it is looked for. */
  since?: string;
}

/** The new findings in one file, which may have been deleted: those that `check` shows here, and those that CI adds. */
export async function findingsToAccept(project: Project, wanted: Wanted): Promise<ReportedFinding[]> {
  const own = await ownFindings(project, wanted);
  const isWanted = (finding: ReportedFinding): boolean =>
    finding.file === wanted.file && isNew(finding) && (own.length === 0 || !builtInGate(finding.gate)?.readsChange);

  const base = wanted.since ?? branchedFrom(project.root);
  const inCi = base === undefined ? [] : (await findingsInCi(project, base, wanted.gates)).filter(isWanted);
  const found = [...own, ...without(inCi, own, ({ fingerprint }) => fingerprint)];
  if (found.length > 0 || wanted.since !== undefined || !isRepository(project.root)) return found;

  // A first push or a force-push has CI read the default branch's own commits too.
  return (await findingsInCi(project, NO_COMMIT, wanted.gates)).filter(isWanted);
}

/** What the base's rules find where the branch has changed them, and otherwise the secrets in the branch's commits. */
async function findingsInCi(project: Project, base: string, named?: readonly GateId[]): Promise<ReportedFinding[]> {
  const rules = baseRulesAt(project.root, base);
  const isHiding = "config" in rules && rules.areChanged;
  const { config, baseline } = isHiding ? rules : { ...project, baseline: undefined };

  const candidates = named ?? enabledGates(config).flatMap(({ id, slow }) => (slow ? [] : id));
  const gates = candidates.filter((id) => isHiding || id === "secrets");
  if (gates.length === 0) return [];

  const report = await runGates({ ...project, config }, { gates, baseline, scope: { kind: "since", ref: base } });
  return report.gates.flatMap(({ findings }) => findings);
}

async function ownFindings(project: Project, { file, gates, since }: Wanted): Promise<ReportedFinding[]> {
  const { root } = project;

  async function newIn(scope: GateScope, named: readonly GateId[] | undefined): Promise<ReportedFinding[]> {
    const report = await runGates(project, { scope, gates: named });
    const broken = report.gates.find(({ status }) => status === "error");
    if (broken) throw new HarnessError(`the ${broken.id} gate could not run: ${broken.reason}`);

    return report.gates.flatMap(({ findings }) => findings.filter((each) => each.file === file && isNew(each)));
  }

  if (since !== undefined) return newIn({ kind: "since", ref: since }, gates);

  let found = await newIn({ kind: "tree" }, gates);
  const changeGates = (gates ?? enabledGateIds(project.config)).filter((id) => builtInGate(id)?.readsChange);
  if (changeGates.length === 0 || !isRepository(root)) return found;

  const known = new Set(found.map(({ fingerprint }) => fingerprint));
  found = [...found, ...pendingIn(root, file).filter(({ fingerprint }) => !known.has(fingerprint))];

  // A weakened check only warns at commit, so it may well be committed by the time that somebody accepts it.
  for (const ref of earlierCommits(root, file)) {
    if (found.length === 0) found = await newIn({ kind: "since", ref }, changeGates);
  }
  return found;
}

/** Where the branch began, and the commit before the file's last change. */
function earlierCommits(root: string, file: string): string[] {
  const parents = tryGit(root, ["log", "-1", "--format=%P", "--", `:(literal)${file}`]) ?? "";
  return [branchedFrom(root) ?? "", ...parents.split(" ", 1)].filter((commit) => commit !== "");
}

/** The default branch, if it shares history with this one. */
function branchedFrom(root: string): string | undefined {
  const branch = defaultBranchOf(root);
  return branch && tryGit(root, ["merge-base", branch, "HEAD"]) ? branch : undefined;
}
