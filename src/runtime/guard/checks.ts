import { recordOf } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";
import { parseYaml } from "../../project/yaml.ts";
import { isOneOf } from "./arguments.ts";
import { askGit } from "./checkouts.ts";
import { type Effect, type Line, pathOf } from "./effect.ts";
import { newBudget } from "./limits.ts";
import { below, type Places, resolvePath } from "./places.ts";
import type { Rule, RuleContext } from "./rules/rule.ts";
import { lifecycleCallOf } from "./shell/tasks.ts";
import { traceScript } from "./shell/trace.ts";

/** No check has a reason to do these. */
const NEVER_IN_A_CHECK = "delete-root-or-home delete-repository force-push-main force-push publish";

/** What the commands of the config's workspaces do. The config is read loosely, as the guard has no schemas. */
function effectsOfChecks(places: Places): Effect[] {
  const { workspaces } = recordOf(parseYaml(readText(`${places.root}/${PATHS.config}`) ?? "", PATHS.config).value);
  const spend = newBudget();

  return [workspaces].flat().flatMap((workspace) => {
    const { path = ".", commands } = recordOf(workspace);
    const start = { cwd: resolvePath(places.root, String(path)), places, spend };
    return Object.values(recordOf(commands)).flatMap((command) => traceScript(String(command), "bash", start));
  });
}

function isSameLine(one: Line | undefined, other: Line | undefined): boolean {
  return one !== undefined && one.file === other?.file && one.line === other.line;
}

/** An agent must not get a command through by adding it to the test script. */
function isCommitted({ file, line }: Line, root: string): boolean {
  const plain = (text: string): string => text.trim().replace(/,$/, "");
  const written = plain(readText(file)?.split("\n")[line - 1] ?? "");
  const committed = askGit(root, "show", `HEAD:./${below(root, file)}`) ?? "";
  return committed.split("\n").some((each) => plain(each) === written);
}

/** Whether an effect is part of a check that the team configured, such as a test script that resets its database. */
export function isPartOfCheck(effect: Effect, rule: Rule, context: RuleContext): boolean {
  const { origin, start } = effect;
  if (!origin || isOneOf(rule.id, NEVER_IN_A_CHECK)) return false;

  // The check has to do the same by itself, without any arguments that the agent added.
  const effects = effectsOfChecks(context);
  const isSame = (each: Effect): boolean =>
    isSameLine(each.origin, origin) &&
    isSameLine(each.start?.entry, start?.entry) &&
    pathOf(each) === pathOf(effect) &&
    rule.matches(each, { ...context, effects }) !== false;
  return effects.some(isSame) && isCommitted(origin, context.root);
}

/** Whether a committed script such as `prepare` sets up the team's git hooks, as it does at every install. */
export function setsUpHooks({ origin, start }: Effect, rule: Rule, { root }: Places): boolean {
  if (rule.id !== "weaken-harness" || !origin || !start || !lifecycleCallOf(start.by)) return false;
  return isCommitted(origin, root) && isCommitted(start.entry, root);
}
