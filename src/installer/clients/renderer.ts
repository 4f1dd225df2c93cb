import type { Artifact, PlanInput } from "../plan/artifact.ts";
import type { Preset } from "../plan/policy.ts";
import type { Library } from "./library.ts";
import type { ServerForm } from "./mcp/form.ts";

/** What one agent client needs in a repository. It leaves out each part that it reads by itself, or cannot use. */
export interface Renderer {
  /** One line for the wizard. */
  hint: string;
  /** Level 1: whatever makes it read AGENTS.md. */
  instructions?(library: Library, input: PlanInput): Artifact[];
  /** Level 2: its copies of rules, skills, subagents and commands. */
  copies?(library: Library, input: PlanInput): Artifact[];
  /** Level 4: hooks and native permissions. */
  enforcement(preset: Preset, input: PlanInput): Artifact[];
  /** Level 2: the servers of .agents/mcp.json. Pro: ours. */
  mcp: ServerForm;
  /** What a person must do before the hooks run. */
  nextStep: string;
}
