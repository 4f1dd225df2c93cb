import type { Project } from "../../../../project/config/index.ts";
import type { HarnessError } from "../../../../project/errors.ts";

export interface AgentRequest {
  /** The project to edit. Without one, the client gets no tool that reaches a file or a shell. */
  worktree?: Project;
  /** The JSON Schema of the answer. */
  schema: object;
  maxTurns: number;
  /** An empty folder, for files that the client needs. */
  scratch: string;
}

/** What a line of a client's output tells us. */
export type Happening =
  | { kind: "turn"; id: string; text: string }
  | { kind: "note"; text: string }
  | { kind: "guard" }
  | { kind: "answer"; value: unknown }
  | { kind: "out-of-turns" }
  | { kind: "error"; text: string };

export interface ClientDriver {
  title: string;
  /** The prompt goes on stdin. */
  args(call: AgentRequest): string[];
  read(event: Record<string, unknown>): Happening[];
  /** Asks the client whether it would run the guard. One that cannot be asked reports a `guard` as each session starts. */
  wouldGuard?(program: string, cwd: string): Promise<boolean>;
  unguarded(): HarnessError;
}
