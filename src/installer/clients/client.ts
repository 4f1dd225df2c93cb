import type { ClientId } from "../../project/config/answers.ts";
import type { Artifact, PlanInput } from "../plan/artifact.ts";
import type { Preset } from "../plan/policy.ts";
import type { Library } from "./library.ts";

/** What one agent client needs in a repository. It leaves out each part that it reads by itself, or cannot use. */
export interface Client {
  id: ClientId;
  title: string;
  /** One line for the wizard. */
  hint: string;
  /** It has no rules of its own, and is given the digest of ours. */
  readsRuleDigest?: boolean;
  /** Level 1: whatever makes it read AGENTS.md. */
  instructions?(library: Library): Artifact[];
  /** Level 2: its copies of rules, skills, subagents and commands. */
  copies?(library: Library): Artifact[];
  /** Level 4: hooks and native permissions. */
  enforcement(preset: Preset, input: PlanInput): Artifact[];
  /** Pro: the MCP server. */
  mcp(): Artifact[];
  /** What a person must do before the hooks run. */
  nextStep: string;
}
