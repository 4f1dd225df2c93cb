import type { Probe } from "../probe.ts";
import type { HookReading, HookStage, Trial } from "./trial.ts";

/** What every trial of one `doctor` run shares. */
export interface Bench {
  root: string;
  token: string;
  /** The stages at which our own hooks are tried. */
  stages: readonly HookStage[];
  /** The policy wants a call stopped when the guard fails. */
  failClosed: boolean;
  /** Empty files outside the repository. */
  transcript: string;
  editedFile: string;
}

/** A registered command or a plugin. */
export interface Hook {
  /** The file, and the line where there is one. */
  place: string;
  /** The client's name for the event, or "plugin". */
  event: string;
  /** Empty for an event that has no probe. */
  stages: readonly HookStage[];
  /** Absent for a plugin, and for a handler that is a prompt or a URL. */
  command?: string;
  /** The hook starts this harness. */
  ours: boolean;
  /** The hook is in a personal settings file. */
  local: boolean;
  /** A script that it names and that is not there. */
  missingScript?: string;
  /** Undefined when the client would not start the hook for this trial. */
  run(trial: Trial, bench: Bench): Promise<HookReading | undefined>;
}

export interface HookProbe extends Probe {
  /** What the hook was seen to do. */
  shown?: "guards" | "reacts";
}

export interface Registry {
  hooks: Hook[];
  /** Why the client would run none of them. */
  obstacle?: { detail: string; remedy: string };
}

export function startsHarness(text: string): boolean {
  return /\.harness["', /\\]+cli\b/.test(text);
}
