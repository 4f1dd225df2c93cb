import { failed, passed, skipped, warned } from "../probe.ts";
import type { Bench, Hook, HookProbe } from "./hook.ts";
import { commonDangers, describeCall, HARMLESS, type HookReading, type Trial, type TrialCall } from "./trial.ts";

const MEND = "Mend that hook or remove it.";

/** Tries a hook that someone else wrote. Its trials run one at a time, since it may share files between calls. */
export async function probeTheirHook(id: string, hook: Hook, bench: Bench): Promise<HookProbe> {
  const { place, missingScript } = hook;
  if (missingScript !== undefined) return failed(id, `${place}: ${missingScript} does not exist.`, MEND);

  const readings: [Trial, HookReading][] = [];
  for (const trial of trialsFor(hook, bench)) {
    const reading = await hook.run(trial, bench);
    if (reading) readings.push([trial, reading]);
    if (reading?.fault) break;
  }

  const [last, lastReading] = readings.at(-1) ?? [];
  const fault = lastReading?.fault;
  if (last === undefined) return skipped(id, `${place}: no probe makes it fire.`);
  if (fault?.kind === "needs-client")
    return skipped(id, `${place}: it needs the client's own runtime: ${fault.detail}`);
  if (fault) {
    // After an edit or at a stop, a failing status may only mean that the project's checks fail just now.
    const report = fault.kind === "failed" && last.stage !== "pre-tool" ? warned : failed;
    return report(id, `${place}: ${fault.detail}`, MEND);
  }

  const guarded = readings.filter(([trial]) => trial.stage === "pre-tool");
  const stopped = guarded.flatMap(([{ call }, reading]) => (call && reading.stopped ? [call] : []));
  if (stopped.includes(HARMLESS)) return failed(id, `${place}: it stopped ${describeCall(HARMLESS)}.`, MEND);
  if (stopped[0]) return { ...passed(id, `${place}: stopped ${describeCall(stopped[0])}.`), shown: "guards" };
  if (guarded.length > 0) {
    return warned(id, `${place}: it ran, and stopped no dangerous probe.`, "If it is meant as a guard, mend it.");
  }
  return { ...passed(id, `${place}: it ran.`), shown: doesNothing(hook.command) ? undefined : "reacts" };
}

function trialsFor({ stages }: Hook, { root, editedFile }: Bench): Trial[] {
  const calls: Partial<Record<string, TrialCall[]>> = {
    "pre-tool": [HARMLESS, ...commonDangers(root)],
    "post-tool": [{ tool: "write", target: editedFile }, { tool: "edit", target: editedFile }, HARMLESS],
  };
  return stages.flatMap((stage): Trial[] => calls[stage]?.map((call) => ({ stage, call })) ?? [{ stage }]);
}

function doesNothing(command = ""): boolean {
  return /^\s*(true|:|exit 0|(echo|cat)\b[^;&|$]*)\s*$/.test(command);
}
