// The hooks live in the working tree. Git takes them away with it, and then no call can run, not even the one back.
import { PATHS } from "../../../project/paths.ts";
import { isOneOf, parseArguments } from "../arguments.ts";
import { askGit, topOf } from "../checkouts.ts";
import { type Command, isKnown } from "../effect.ts";
import { parseGit } from "../shell/git.ts";
import { commandsAfter, commandsBefore, onCommand, type Rule, type RuleContext } from "./rule.ts";

/** The commit that a command checks out, as it is typed. */
function destinationOf(command: Command): string | undefined {
  const { verb, args } = parseGit(command);
  if (!isOneOf(verb, "checkout switch")) return undefined;

  const options = parseArguments(args, "-b -B -c -C --create --force-create --orphan");
  const [target, ...paths] = options.operands;
  if (paths.length > 0 || args.slice(0, -1).includes("--") || options.has("-p --patch")) return undefined;
  return target === "-" ? "@{-1}" : target;
}

/** Undefined where git knows no such commit. A branch that is only on the remote is checked out by its short name. */
function holdsLauncher(commit: string, root: string): boolean | undefined {
  const list = (name: string): string | undefined => askGit(root, "ls-tree", name, "--", PATHS.launcher);
  const listed = list(commit) ?? list(`origin/${commit}`);
  return listed === undefined ? undefined : listed !== "";
}

function stashesUntracked(command: Command): boolean {
  const { verb, args } = parseGit(command);
  const options = parseArguments(args, "-m --message");
  const [action = "push", ...paths] = options.operands;

  const takesAll = action === "save" || (action === "push" && paths.length === 0);
  return verb === "stash" && takesAll && options.has("-u --i[nclude-untracked] -a --a[ll]");
}

function unstashes(command: Command): boolean {
  const { verb, args } = parseGit(command);
  return verb === "stash" && isOneOf(args[0], "pop apply");
}

/** A line that comes back, as in `git switch old && npm test; git switch -`, ends with the harness in place. */
function switchesAway(command: Command, context: RuleContext): boolean {
  const destination = destinationOf(command);
  if (destination === undefined || !isKnown(destination) || !isBesideLauncher(command, context)) return false;

  const isWayBack = destination === "@{-1}" && commandsBefore(command, context).some(destinationOf);
  if (isWayBack || commandsAfter(command, context).some(destinationOf)) return false;
  return (
    holdsLauncher(destination, context.launcherRoot) === false && holdsLauncher("HEAD", context.launcherRoot) === true
  );
}

function stashesAway(command: Command, context: RuleContext): boolean {
  if (!stashesUntracked(command) || !isBesideLauncher(command, context)) return false;
  if (commandsAfter(command, context).some(unstashes)) return false;

  return Boolean(askGit(context.launcherRoot, "ls-files", "--others", "--exclude-standard", "--", PATHS.launcher));
}

function isBesideLauncher(command: Command, { launcherRoot }: RuleContext): boolean {
  return topOf(parseGit(command).cwd) === topOf(launcherRoot);
}

export const leaveHarness: Rule = {
  id: "leave-harness",
  follows: "weaken-harness",
  summary: "takes the harness out of the working tree, and with it the hooks that every later call needs",
  advice: "Open a commit from before the harness with `git worktree add`. Commit the install before a `git stash -u`.",
  matches: onCommand((command, context) => switchesAway(command, context) || stashesAway(command, context)),
};
