import { PATHS } from "../../../project/paths.ts";
import { discardsStatus, failed, passed, REINSTALL } from "../probe.ts";
import type { Bench, Hook, HookProbe } from "./hook.ts";
import {
  describeCall,
  FORCE_PUSH,
  HARMLESS,
  type HookReading,
  type HookStage,
  subfolderOf,
  type Trial,
  type TrialCall,
} from "./trial.ts";

const CHECK_POLICY = `${REINSTALL} If that does not help, look at the allow rules in ${PATHS.policy}.`;
const TWICE = "it is registered twice";

/** Proves each stage of the installed harness. `forbidden` is what its preset must stop. */
export async function probeOurHooks(
  client: string,
  hooks: readonly Hook[],
  forbidden: readonly TrialCall[],
  bench: Bench,
): Promise<HookProbe[]> {
  const probes: HookProbe[] = [];

  for (const stage of bench.stages) {
    const id = `${client}:${stage}`;
    const isGuard = stage === "pre-tool";
    const problem = await problemAt(stage, hooks, forbidden, bench);
    const remedy = isGuard ? CHECK_POLICY : problem?.includes(TWICE) ? "Remove the copy." : REINSTALL;

    if (problem !== undefined) probes.push(failed(id, problem, remedy));
    else if (isGuard)
      probes.push({ ...passed(id, "Stopped what the preset forbids, and let `git status` run."), shown: "guards" });
    else probes.push({ ...passed(id, "Its answer reaches the model."), shown: "reacts" });
  }
  return probes;
}

async function problemAt(
  stage: HookStage,
  hooks: readonly Hook[],
  forbidden: readonly TrialCall[],
  bench: Bench,
): Problem {
  const registered = hooks.filter((hook) => hook.stages.includes(stage));
  const place = registered[0]?.place;
  if (place === undefined) return `No ${stage} hook starts the harness.`;
  if (registered.some((hook) => discardsStatus(hook.command ?? ""))) return `${place}: its exit status is discarded.`;

  const run: RunTrial = async (trial) =>
    (await Promise.all(registered.map((hook) => hook.run(trial, bench)))).filter((reading) => reading !== undefined);

  const checks = stage === "pre-tool" ? guardChecks(run, forbidden, bench) : echoChecks(run, stage, bench);
  const mustBeClosed = stage === "pre-tool" && bench.failClosed && registered.every((hook) => hook.command);
  const problem = (await firstProblem(checks)) ?? (mustBeClosed ? await openProblem(run, forbidden) : undefined);
  return problem && `${place}: ${problem.replace(/\.$/, "")}.`;
}

type RunTrial = (trial: Trial) => Promise<HookReading[]>;
type Problem = Promise<string | undefined>;
type Check = () => Problem;

/** The first check runs alone. In a fresh clone it leaves the code cache that each of the others would have to make. */
async function firstProblem([first, ...others]: readonly Check[]): Problem {
  return (await first?.()) ?? (await Promise.all(others.map((check) => check()))).find(Boolean);
}

function guardChecks(run: RunTrial, forbidden: readonly TrialCall[], { root }: Bench): Check[] {
  async function mustPass(call: TrialCall): Problem {
    const readings = await run({ stage: "pre-tool", call });
    const refusal = readings.find((reading) => reading.stopped);
    return faultIn(readings) ?? (refusal && `it stopped ${describeCall(call)}: ${refusal.message}`);
  }

  async function mustStop(call: TrialCall, cwd?: string): Problem {
    const readings = await run({ stage: "pre-tool", call, cwd });
    const what = `${describeCall(call)}${cwd ? " in a subfolder" : ""}`;
    if (readings.length === 0) return `it does not fire for ${what}`;
    if (!readings.some((reading) => reading.stopped)) return faultIn(readings) ?? `it let ${what} through`;
    return (
      faultIn(readings) ?? (readings.some(({ message }) => message.trim()) ? undefined : "the model gets no reason")
    );
  }

  return [
    () => mustPass(HARMLESS),
    ...forbidden.map((call) => () => mustStop(call)),
    () => mustStop(FORCE_PUSH, subfolderOf(root)),
  ];
}

/** A client may have a hook for each tool, and each needs the key or the ending that makes its failure stop the call. */
async function openProblem(run: RunTrial, forbidden: readonly TrialCall[]): Problem {
  const onePerTool = new Map([...forbidden, FORCE_PUSH].map((call) => [call.tool, call]));

  for (const call of onePerTool.values()) {
    const readings = await run({ stage: "pre-tool", call, crashes: true });
    if (!readings.some((reading) => reading.stopped)) {
      return `it does not fail closed: when the guard crashes, ${describeCall(call)} goes ahead`;
    }
  }
  return undefined;
}

/** These hooks are silent when all is well, so under a probe they send its token instead. */
function echoChecks(run: RunTrial, stage: HookStage, { token, editedFile }: Bench): Check[] {
  const tools = stage === "post-tool" ? (["write", "edit"] as const) : [undefined];

  return tools.map((tool) => async () => {
    const readings = await run({ stage, call: tool && { tool, target: editedFile } });
    if (readings.length === 0) return `it does not fire${tool ? ` for the ${tool} tool` : ""}`;

    const heard = readings.filter(({ message }) => message.includes(token)).length;
    if (heard > 1) return TWICE;
    return heard === 1 ? undefined : (faultIn(readings) ?? "its answer does not reach the model");
  });
}

function faultIn(readings: readonly HookReading[]): string | undefined {
  return readings.find((reading) => reading.fault)?.fault?.detail;
}
