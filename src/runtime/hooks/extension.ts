import type { ClientId } from "../../project/config/answers.ts";
import type { Project } from "../../project/config/index.ts";

export interface HookSession {
  project: Project;
  client: ClientId;
  /** The client's session id, or "default" where it sends none. */
  sessionId: string;
  transcriptPath?: string;
}

/** A reason why the agent may not stop yet. */
export interface Objection {
  /** Sent to the agent: what is wrong, and what to do. */
  reason: string;
  /** The extension counts its own refusals and gives up by itself, so the shared limit does not apply. */
  selfLimited?: boolean;
}

/** How a part of the runtime takes part in hooks, whatever the client. Returned lines are sent to the agent. */
export interface HookExtension {
  id: string;
  sessionStart?(session: HookSession): Promise<string[]>;
  /** `files` are relative to the root. */
  afterEdit?(session: HookSession, files: readonly string[]): Promise<string[]>;
  beforeStop?(session: HookSession): Promise<Objection | undefined>;
}
