import type { Verdict } from "../action.ts";
import type { Command, Effect } from "../effect.ts";
import type { Places } from "../places.ts";

export interface RuleContext extends Places {
  /** Everything that the action does, in order. */
  effects: readonly Effect[];
  /** The root that the session's hooks start from, which stays the same when the agent moves to another worktree. */
  launcherRoot: string;
}

export interface Rule {
  id: string;
  /** Where a policy does not list this rule, it is off if the rule named here is off, and asks otherwise. */
  follows?: string;
  /** It is about how a command is written, and not about a loss, so the repository's own scripts are left alone. */
  typedOnly?: true;
  /** Ends the sentence "This call …". */
  summary: string;
  /** Why that is stopped, and the safe way to the same end. */
  advice: string;
  /** A string is a match with a detail for the message. */
  matches(effect: Effect, context: RuleContext): boolean | string;
}

type Decision = Verdict["decision"];
type Decisions = Readonly<Record<string, Decision | undefined>>;

/** What a policy or a preset says of a rule. `inherited` is from the preset that it extends. */
export function decisionOf({ id, follows }: Rule, given: Decisions, inherited: Decisions = {}): Decision {
  const isOff = follows !== undefined && given[follows] === "allow";
  return given[id] ?? (isOff ? "allow" : (inherited[id] ?? "ask"));
}

/** A `matches` that looks only at commands. */
export function onCommand(test: (command: Command, context: RuleContext) => boolean | string): Rule["matches"] {
  return (effect, context) => effect.kind === "run" && test(effect.by, context);
}

function commandsOf({ effects }: RuleContext): Command[] {
  return effects.flatMap((effect) => (effect.kind === "run" ? effect.by : []));
}

/** The commands that the action runs before this one. */
export function commandsBefore(command: Command, context: RuleContext): Command[] {
  const commands = commandsOf(context);
  return commands.slice(0, commands.indexOf(command));
}

export function commandsAfter(command: Command, context: RuleContext): Command[] {
  const commands = commandsOf(context);
  return commands.slice(commands.indexOf(command) + 1);
}
