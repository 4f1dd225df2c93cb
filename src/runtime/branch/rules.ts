import { configWith } from "../../project/config/index.ts";
import { recordOf } from "../../project/json/parse.ts";
import { code } from "../../project/markdown.ts";
import { PATHS } from "../../project/paths.ts";
import { withoutEmptyKeys } from "../../project/yaml.ts";
import { type Difference, differences, inWords, type Statement, shown } from "./differences.ts";

/** The values of a setting, strictest first, each with the words for it. */
type Scale = Record<string, string>;

const GATE_MODES: Scale = { block: "now blocks", warn: "now only warns", off: "is turned off" };
const DECISIONS: Scale = { deny: "now denies", ask: "now asks about", allow: "now allows" };

/** Keys of the config, the policy, clients' settings and CI files whose direction is plain. */
const PROTECTING_LISTS = ["deny", "ask", "riskyPaths", "layers", "boundaries", "structure"];
const RISING_SETTINGS = ["level", "minLevel", "threshold", "gitHooks", "failClosed"];
const OFF_SWITCHES = ["disableAllHooks", "continue-on-error", "allow_failure"];

/** The config is compared as plain data, because the branch's may be newer than the runtime that reads it. */
export function configChanges(before: unknown, after: unknown): Statement[] {
  const [was, is] = [before, after].map((config) => ({ ...configWith({}), ...recordOf(withoutEmptyKeys(config)) }));

  return described(differences(was, is), (difference) => {
    const [key, gate] = difference.at;

    if (key === "gates" && gate) return gateMode(gate, difference);
    return key === "gateExcludes" && gate && difference.isItem ? [exclusion(gate, difference)] : undefined;
  });
}

/** `special` has its own words for some differences. The rest are told as any file's are. */
function described(
  found: readonly Difference[],
  special: (difference: Difference) => Statement[] | undefined,
): Statement[] {
  const rest = found.filter((difference) => special(difference) === undefined);
  return [...found.flatMap((difference) => special(difference) ?? []), ...inWords(rest, isKnownToLoosen)];
}

function isKnownToLoosen({ at, before, after, isItem }: Difference): boolean {
  const key = at.at(-1) ?? "";

  if (isItem) return after === undefined ? PROTECTING_LISTS.includes(key) : key === "allow" && callsOfOurs(after) === 0;
  if (RISING_SETTINGS.includes(key)) return before !== undefined && Number(after ?? 0) < Number(before);
  return OFF_SWITCHES.includes(key) && Boolean(after);
}

function gateMode(gate: string, { before = "off", after = "off" }: Difference): Statement[] | undefined {
  const [was = "", is = ""] = [before, after].map((mode) => String(mode).toLowerCase());

  if (was === is) return [];
  if (!Object.hasOwn(GATE_MODES, is)) return undefined;

  const change = `The ${code(gate)} gate ${GATE_MODES[is]}; it was ${shown(was)}.`;
  return [{ change, loosens: isLooser(GATE_MODES, was, is) }];
}

function exclusion(gate: string, { before, after }: Difference): Statement {
  const glob = String(after ?? before);
  const loosens = (after !== undefined) !== glob.startsWith("!");
  const gates = gate === "all" ? "every gate" : `the ${code(gate)} gate`;

  return {
    change: `${shown(glob.replace(/^!/, ""))} is ${loosens ? "now" : "no longer"} excluded from ${gates}.`,
    loosens,
  };
}

export function policyChanges(before: unknown, after: unknown): Statement[] {
  return described(differences(before, after), (difference) => {
    const [key, rule] = difference.at;
    const [was, is] = [String(difference.before), String(difference.after)];
    if (key !== "rules" || !rule || !Object.hasOwn(DECISIONS, is)) return undefined;

    const earlier = difference.before === undefined ? "" : `; it was ${shown(was)}`;
    return [{ change: `The guard ${DECISIONS[is]} ${code(rule)}${earlier}.`, loosens: isLooser(DECISIONS, was, is) }];
  });
}

/** For the files of clients, hook managers and CI. A call of ours that is only reworded, as in an upgrade, loosens nothing. */
export function hookChanges(before: unknown, after: unknown): Statement[] {
  const hasFewerCalls = callsOfOurs(after) < callsOfOurs(before);
  const dropsCall = (difference: Difference): boolean =>
    hasFewerCalls && !difference.at.includes("allow") && callsOfOurs(difference.after) < callsOfOurs(difference.before);

  return inWords(differences(before, after), (difference) => dropsCall(difference) || isKnownToLoosen(difference));
}

export function callsOfOurs(value: unknown): number {
  return JSON.stringify(value ?? "").split(PATHS.launcher).length - 1;
}

function isLooser(scale: Scale, was: string, is: string): boolean {
  const order = Object.keys(scale);
  return order.includes(was) && order.indexOf(is) > order.indexOf(was);
}
