import { homedir, tmpdir } from "node:os";
import { describeError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import type { Action, Verdict } from "./action.ts";
import { saysAny } from "./arguments.ts";
import { isPartOfCheck, setsUpHooks } from "./checks.ts";
import { type Command, type Effect, pathOf } from "./effect.ts";
import { MAX_COMMAND_LENGTH, MAX_CONTENT_LENGTH, newBudget, type Spend } from "./limits.ts";
import { below, covers, displayPath, type Places, parentOf, realPath, resolvePath, statOf } from "./places.ts";
import type { Policy, TeamRule } from "./policy.ts";
import { frozenSpec, selfApproval } from "./rules/harness.ts";
import { RULES } from "./rules/index.ts";
import { decisionOf, type Rule, type RuleContext } from "./rules/rule.ts";
import { parseGit } from "./shell/git.ts";
import { fitsParser } from "./shell/size.ts";
import { traceCommand, traceScript } from "./shell/trace.ts";
import { allowedPart, teamRuleMatches } from "./team-rules.ts";

interface JudgeContext {
  root: string;
  /** The project's root in every working tree of the repository, the launcher's first. Each is guarded as `root` is. */
  roots?: readonly string[];
  policy: Policy;
  home?: string;
  tmp?: string;
}

/** One effect of an action, as the rules see it. */
export interface PlacedEffect {
  effect: Effect;
  context: RuleContext;
}

/** Decides on an action. It never throws: what cannot be read or judged gives "ask". */
export function judge(action: Action, context: JudgeContext): Verdict {
  return assess(action, context).verdict;
}

/** As `judge`, with all that the action would do. */
export function assess(action: Action, context: JudgeContext): { verdict: Verdict; effects: PlacedEffect[] } {
  let effects: PlacedEffect[] = [];

  try {
    effects = placedEffects(action, context);
    return { verdict: refusalOfSize(action) ?? gravestVerdict(effects, context.policy), effects };
  } catch (error) {
    return { verdict: unreadable(describeError(error)), effects };
  }
}

function placedEffects(action: Action, { root, roots = [], home, tmp }: JudgeContext): PlacedEffect[] {
  const place = (folder: string): string => realPath(resolvePath("/", folder));
  const places = { root: place(root), home: place(home ?? homedir()), tmp: place(tmp ?? tmpdir()) };
  const effects = effectsOf(action, places, newBudget());
  const checkouts = roots.map(place);
  const [launcherRoot = places.root] = checkouts;

  return effects.map((effect) => ({
    effect,
    context: { ...places, root: rootOf(effect, places.root, checkouts), effects, launcherRoot },
  }));
}

function gravestVerdict(effects: readonly PlacedEffect[], policy: Policy): Verdict {
  // A budget of its own, so that what was traced is still judged when tracing ran out.
  const spend = newBudget();
  let gravest: Verdict = { decision: "allow" };

  // Self-approval comes first: any other refusal has a code, with which `allow` would pass the whole line.
  const approval = effects.find(({ effect, context }) => selfApproval.matches(effect, context));
  if (approval) return refusal("deny", selfApproval, subjectOf(approval.effect, approval.context));

  for (const { effect, context } of effects) {
    for (const verdict of verdictsOn(effect, policy, context, spend)) {
      if (verdict.decision === "deny") return verdict;
      if (gravest.decision === "allow") gravest = verdict;
    }
  }
  return gravest;
}

/** The root of the checkout that an effect falls on. Deleting another worktree whole is an act in the folder above it. */
function rootOf(effect: Effect, own: string, roots: readonly string[]): string {
  if (effect.kind === "unreadable" || roots.length < 2) return own;

  const path = effect.kind === "run" ? effect.by.cwd : effect.path;
  const isVital = (root: string): boolean => root === own || statOf(`${root}/.git`)?.isDirectory() === true;
  const deleted = effect.kind === "delete" ? roots.find((root) => covers(path, root) && isVital(root)) : undefined;

  const folder = realPath(effect.kind === "delete" ? parentOf(path) : path);
  const holding = roots.filter((root) => below(root, folder) !== undefined);
  return deleted ?? holding.sort((one, other) => other.length - one.length)[0] ?? own;
}

function effectsOf(action: Action, places: Places, spend: Spend): Effect[] {
  const cwd = realPath(resolvePath(places.root, action.cwd || "."));
  if (refusalOfSize(action)) return [{ kind: "unreadable", cause: "it is too large" }];
  if (action.kind === "shell") return traceScript(action.command, action.dialect, { cwd, places, spend });

  // Pi drops an @ before a path, and takes a file URL for one.
  const named = action.path.replace(/^@(?=[.~/])/, "").replace(/^file:\/\/(.*)/, (_, rest) => decodeURI(rest));
  const file = named.replace(/^~(?=[/\\]|$)/, () => places.home);
  const path = resolvePath(cwd, file);
  switch (action.kind) {
    case "read":
    case "write":
      return [{ ...action, path }];
    case "delete":
      return [{ kind: "delete", path, recursive: statOf(path)?.isDirectory() ?? false }];
    default:
      return [{ kind: "unreadable", cause: "it is of an unknown kind" }];
  }
}

function refusalOfSize(action: Action): Verdict | undefined {
  if (action.kind === "shell" && !fitsParser(action.command)) return tooLarge(MAX_COMMAND_LENGTH);
  if (action.kind === "write" && action.content.length > MAX_CONTENT_LENGTH) return tooLarge(MAX_CONTENT_LENGTH);
  return undefined;
}

function tooLarge(limit: number): Verdict {
  const summary = `is over the guard's limit of ${limit / 2 ** 20} MB`;
  return refusal("deny", { id: "too-large", summary, advice: "Write the data in parts." }, "this call");
}

function unreadable(cause: string): Verdict {
  const reason = `The guard could not read this call: ${cause}. Correct it, or split it into simpler commands.`;
  return { decision: "ask", rule: "unreadable", reason };
}

function* verdictsOn(effect: Effect, policy: Policy, context: RuleContext, spend: Spend): Generator<Verdict> {
  spend(0);
  // The agent cannot correct a stored script that only the guard fails to read.
  if (effect.kind === "unreadable") return effect.origin ? undefined : yield unreadable(effect.cause);

  if (policy.problem !== undefined && !helpsRepair(effect)) {
    const reason = `The guard's policy cannot be used, so this call needs a person's approval.\n${policy.problem}`;
    yield { decision: "ask", rule: "broken-policy", reason };
  }

  for (const rule of RULES) {
    const decision = decisionOf(rule, policy.rules);
    if (decision === "allow" || (rule.typedOnly && effect.origin)) continue;

    const found = rule.matches(effect, context);
    if (!found || setsUpHooks(effect, rule, context) || isPartOfCheck(effect, rule, context)) continue;

    const excuse = policy.teamRules.find(
      (each) => each.decision === "allow" && excuses(each, rule, effect, context, spend),
    );
    const subject = subjectOf(effect, context, found === true ? "" : ` (${found})`);
    yield excuse ? { decision: "allow", rule: idOf(excuse) } : refusal(softened(decision, effect), rule, subject);
  }

  for (const rule of policy.teamRules) {
    if (rule.decision === "allow" || !teamRuleMatches(rule, effect, context)) continue;

    const summary = `matches the team's rule "${rule.pattern}" in ${PATHS.policy}`;
    const advice = rule.reason ?? "The team leaves this to people: say what is needed, and go on with the rest.";
    yield refusal(softened(rule.decision, effect), { id: idOf(rule), summary, advice }, subjectOf(effect, context));
  }

  if (frozenSpec.matches(effect, context))
    yield refusal(softened("deny", effect), frozenSpec, subjectOf(effect, context));
}

/** A person decides where the guard may be wrong: it took every branch of a stored script, or guessed at a wrapper. */
function softened(decision: "ask" | "deny", { origin, by }: Effect): "ask" | "deny" {
  return origin || by?.isGuessed ? "ask" : decision;
}

/** An allow rule excuses a finding only when the words that it spells out cause that same finding by themselves. */
function excuses(allow: TeamRule, rule: Rule, effect: Effect, context: RuleContext, spend: Spend): boolean {
  if (allow.target !== "command") return teamRuleMatches(allow, effect, context);

  for (const command of [...withWrappers(effect.by), ...withWrappers(effect.start?.by)]) {
    const part = allowedPart(allow, command, context);
    if (part === command) return true;

    const effects = part ? traceCommand(part, context, spend) : [];
    if (effects.some((each) => pathOf(each) === pathOf(effect) && rule.matches(each, context))) return true;
  }
  return false;
}

function withWrappers(command: Command | undefined): Command[] {
  return command ? [command, ...withWrappers(command.wrapper)] : [];
}

const REPAIR_COMMANDS = {
  "cat cd echo grep head ls pwd tail": [""],
  git: ["status|diff|log|show", `checkout|restore ** *${PATHS.policy}`],
  node: [`*${PATHS.launcher} doctor|explain|log|undo`],
};

function helpsRepair(effect: Effect): boolean {
  return effect.kind === "read" || (effect.kind === "run" && saysAny(effect.by, REPAIR_COMMANDS));
}

function idOf(rule: TeamRule): string {
  return `team:${rule.pattern}`;
}

/** Names the program and the file, never the whole command, which may hold a credential. */
function subjectOf(effect: Effect, places: Places, detail = ""): string {
  const name = effect.by && `${effect.by.name} ${parseGit(effect.by).verb}`.trim();
  const program = name && /^[\w.+-]{1,40}( [a-z-]{1,20})?$/.test(name) ? `\`${name}\`` : "this call";
  const subject = ("path" in effect ? `${program} on ${displayPath(effect.path, places)}` : program) + detail;

  const { origin } = effect;
  return origin ? `${subject}, at ${displayPath(origin.file, places)}:${origin.line},` : subject;
}

function refusal(decision: "ask" | "deny", rule: Omit<Rule, "matches">, subject: string): Verdict {
  const lead = decision === "deny" ? "Blocked" : "Needs a person's approval";
  return { decision, rule: rule.id, reason: `${lead}: ${subject} ${rule.summary}. ${rule.advice}` };
}
