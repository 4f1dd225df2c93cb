import { FROM_LEVEL } from "../../../project/config/answers.ts";
import type { PlanInput } from "../artifact.ts";

export interface SlashCommand {
  name: string;
  description: string;
  /** `$ARGUMENTS` stands for what the user typed after the command. */
  prompt: string;
}

/** Each verb is a way into one skill: the whole of it, or the section with that heading. */
const VERBS: readonly { name: string; description: string; skill: string; section?: string }[] = [
  { name: "interview", description: "Clarify an idea by questions", skill: "clarify" },
  { name: "seed", description: "Write and freeze a spec", skill: "specify" },
  { name: "trd", description: "Discuss and record the design", skill: "plan", section: "Design" },
  { name: "decompose", description: "Split a spec into ordered tasks", skill: "plan", section: "Decompose" },
  { name: "run", description: "Build the open tasks, test first", skill: "build" },
  { name: "evaluate", description: "Judge the work against its spec", skill: "verify", section: "Evaluate" },
  { name: "evolve", description: "Revise the spec from results", skill: "improve", section: "Evolve the spec" },
  { name: "rollback", description: "Undo a failed attempt safely", skill: "debug", section: "Roll back" },
  { name: "unstuck", description: "Five viewpoints on a blocker", skill: "debug", section: "Get unstuck" },
  { name: "pm", description: "Write a PRD from a spec", skill: "specify", section: "Write a PRD" },
];

export function slashCommands({ config }: PlanInput): SlashCommand[] {
  if (config.level < FROM_LEVEL.skills) return [];

  return VERBS.map(({ name, description, skill, section }) => {
    const part = section === undefined ? "it" : `its section "${section}"`;
    const prompt = `Read \`.agents/skills/harness-${skill}/SKILL.md\` and follow ${part}.\n\nThe request: $ARGUMENTS\n`;
    return { name, description, prompt };
  });
}
