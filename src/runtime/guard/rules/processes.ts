import { programName } from "../../../ecosystem/shell.ts";
import { isOneOf, parseArguments } from "../arguments.ts";
import { type Command, PROCESSES } from "../effect.ts";
import { commandsBefore, onCommand, type Rule, type RuleContext } from "./rule.ts";

/** Names that the user's editor, browser, other projects and other agents run under too. */
const COMMON_NAMES =
  "node nodejs deno bun npm npx pnpm yarn python py ruby java php perl dotnet go cargo electron " +
  "sh bash zsh fish pwsh powershell cmd ssh sshd tmux screen git code cursor vim nvim emacs claude codex gemini " +
  "chrome chromium firefox safari msedge explorer finder terminal docker dockerd postgres mysqld mongod redis-server";

function isCommon(pattern: string): boolean {
  return pattern.split("|").some((each) => {
    const name = programName(each.toLowerCase().replace(/^google |[\^$*[\]]|\.\*/g, "")).replace(/[\d.]+$/, "");
    return isOneOf(name, COMMON_NAMES) || /^[.*]+$/.test(each);
  });
}

/** Whether pkill, pgrep, killall or pidof picks processes by a common name, or all that a user has. */
function picksBroadly({ args }: Command): boolean {
  const words = args.filter((word) => !/^-(\d+|[A-Z]{3,})$/.test(word));
  const options = parseArguments(words, "-u -U --user -s --signal -P --parent -g -t -F --pidfile");
  if (options.has("-P --parent -g -t -F --pidfile -l --list --help") || args.includes("-0")) return false;

  return options.operands.length === 0 ? options.has("-u -U --user") : options.operands.some(isCommon);
}

/** What an earlier command of the line searched for, where its result is what gets killed. */
function searchedBroadly(killer: Command, context: RuleContext): boolean {
  const commands = commandsBefore(killer, context);
  const start = commands.findLastIndex(({ name }) => isOneOf(name, "ps pgrep pidof get-process gps"));
  const filters = commands.slice(start).filter(({ name, args }) => {
    return isOneOf(name, "pgrep pidof get-process gps") || (isOneOf(name, "grep egrep rg") && !args.includes("-v"));
  });
  return filters.length > 0 && filters.every(picksBroadly);
}

function killsByName(command: Command, context: RuleContext): boolean {
  const { name, args, stdin } = command;
  if (isOneOf(name, "pkill killall")) return picksBroadly(command);
  if (!isOneOf(name, "kill taskkill stop-process spps")) return false;

  const names = args.filter((_, at) => /^([/-]{1,2}im|-n(ame)?|-processname)$/i.test(args[at - 1] ?? ""));
  if (names.flatMap((list) => list.split(/[\n,]/)).some(isCommon)) return true;
  return [...args, stdin].some((text) => text.includes(PROCESSES)) && searchedBroadly(command, context);
}

export const processRules: Rule[] = [
  {
    id: "kill-by-name",
    follows: "damage-system",
    summary: "kills every process of a common name",
    advice:
      "The user's editor, other projects and other agents may be among them. Kill the one process by its id or port.",
    matches: onCommand(killsByName),
  },
];
