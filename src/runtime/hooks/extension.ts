import type { ClientId } from "../../project/config/answers.ts";
import type { Project } from "../../project/config/index.ts";
import type { Change } from "../checkpoints/change.ts";
import type { RecordedChange } from "../checkpoints/session-changes.ts";

export interface HookSession {
  project: Project;
  client: ClientId;
  /** The client's session id, or "default" where it sends none. */
  sessionId: string;
  transcriptPath?: string;
}

/** What a session answers for in one checkout. Where the checkpoints do not tell, that is all that is uncommitted. */
export type Work =
  { project: Project; isKnown: true; change: RecordedChange } | { project: Project; isKnown: false; change: Change };

export interface Stopping {
  /** One for each checkout. Empty when the session has changed nothing since it last stopped. */
  work: readonly Work[];
  /** By Date.now(). A client lets the agent stop when a hook overruns, so checks have to give up first, and say so. */
  deadline: number;
}

/** What is said of an attempt to stop. */
export type StopVerdict = Objection | Notice;

/** A reason why the agent may not stop yet. */
export interface Objection {
  /** Sent to the agent: what is wrong, and what to do. */
  reason: string;
  /** Follows the reason, for the agent alone: the person is not shown it when the harness gives up. */
  advice?: string;
  /** The extension counts its own refusals and gives up by itself, so the shared limit does not apply. */
  selfLimited?: boolean;
}

/** For the person, when the agent stops. */
export interface Notice {
  notice: string;
  /** It is not repeated within a session. */
  once?: boolean;
  /** The changes could not be checked, so the session still answers for them. */
  unchecked?: boolean;
}

/** How a part of the runtime takes part in hooks, whatever the client. Returned lines are sent to the agent. */
export interface HookExtension {
  id: string;
  sessionStart?(session: HookSession): Promise<string[]>;
  /** `files` are relative to the root. */
  afterEdit?(session: HookSession, files: readonly string[]): Promise<string[]>;
  beforeStop?(session: HookSession, stopping: Stopping): Promise<StopVerdict[] | undefined>;
}

/** Names the checkout that verdicts are about, where that is not the one that the agent is in. */
export function placed(session: HookSession, { project: { root } }: Work, verdicts: StopVerdict[]): StopVerdict[] {
  if (root === session.project.root) return verdicts;

  return verdicts.map((verdict) =>
    "reason" in verdict
      ? { ...verdict, reason: `In ${root}:\n${verdict.reason}` }
      : { ...verdict, notice: `In ${root}:\n${verdict.notice}` },
  );
}
