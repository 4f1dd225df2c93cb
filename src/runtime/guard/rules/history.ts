import { existsSync } from "node:fs";
import { isOneOf, type Phrases, parseArguments, saysAny } from "../arguments.ts";
import { askGit, topOf } from "../checkouts.ts";
import { type Command, type Effect, isKnown } from "../effect.ts";
import { below } from "../places.ts";
import { parseGit } from "../shell/git.ts";
import { isInThrowawayClone } from "./git.ts";
import { commandsBefore, onCommand, type Rule, type RuleContext } from "./rule.ts";

const HISTORY_DESTROYERS: Phrases = {
  git: [
    "filter-repo|filter-branch|prune",
    "gc --p*=now|--p*=all|--p*=0|--p*=*second*|--p*=*minute*",
    "reflog expire --exp*=now|--exp*=*second*|--exp*=*minute*",
    "repack --unpack-unreachable=now|--cruft-expiration=now",
    "annex drop|dropunused -f|--force",
    "reflog delete|drop",
    "update-ref -d refs/stash",
    "lfs migrate import|export",
    "lfs prune -f|--force",
  ],
  "git-filter-repo bfg bfg.jar": [""],
  hg: ["strip --no-backup", "rollback"],
  jj: ["op|operation abandon", "util gc --expire"],
  java: ["** *bfg*.jar"],
};

const HISTORY_FILE = /^(objects|refs|reftable|logs)\/|^(index|packed-refs)$/;

/** `git -c gc.pruneExpire=now gc` is `git gc --prune=now`. */
function expiresAtOnce(command: Command): boolean {
  const settings = [...parseGit(command).settings];
  return settings.some(([key, value]) => /^gc\..*expire/.test(key) && isOneOf(value, "now all 0"));
}

function destroysHistory(effect: Effect, context: RuleContext): boolean {
  if (effect.kind === "write") {
    return effect.extent !== "adds" && HISTORY_FILE.test(below(`${context.root}/.git`, effect.path) ?? "");
  }
  if (effect.kind !== "run") return false;

  const command = effect.by;
  if (!saysAny(command, HISTORY_DESTROYERS) && !expiresAtOnce(command)) return false;

  const onlyLooks = command.args.some((word) => isOneOf(word, "-n --analyze --version"));
  return !onlyLooks && !isInThrowawayClone(parseGit(command).cwd, context);
}

/** The refs that a command deletes without git's own check that they are merged. */
function deletedRefs(verb: string, args: readonly string[]): string[] {
  const options = parseArguments(args, "-o --push-option");
  if (verb === "branch") {
    const isForced = options.has("-D") || (options.has("-d --d[elete]") && options.has("-f --forc[e]"));
    return isForced && !options.has("-r --remotes") ? options.operands.map((name) => `refs/heads/${name}`) : [];
  }
  if (verb === "tag")
    return options.has("-d --d[elete]") ? options.operands.filter(isKnown).map((name) => `refs/tags/${name}`) : [];
  if (verb === "update-ref") return options.has("-d") ? options.operands.slice(0, 1) : [];
  if (verb !== "push" || options.has("-n --dr[y-run]")) return [];

  const [remote, ...refspecs] = options.operands.filter(isKnown);
  const deleted = options.has("-d --de[lete]") ? refspecs : refspecs.filter((each) => each.startsWith(":"));
  return deleted.map((name) => `refs/remotes/${remote}/${name.replace(/^:?(refs\/heads\/)?/, "")}`);
}

/** Whether refs have commits that no other ref has. */
function haveOwnCommits(refs: readonly string[], top: string): boolean {
  const others = [...refs.map((ref) => `--exclude=${ref}`), "--all"];
  return Boolean(askGit(top, "rev-list", "--max-count=1", "--ignore-missing", ...refs, "--not", ...others));
}

/** Whether a stash has changes that the working tree lacks. */
function isUnapplied(stash: string, top: string): boolean {
  const listed = askGit(top, "stash", "show", "--include-untracked", "--name-only", stash) ?? "";
  const files = listed.split("\n").filter(Boolean);
  if (files.length === 0) return false;

  const isMissing = files.some((file) => !existsSync(`${top}/${file}`));
  return isMissing || askGit(top, "diff", "--quiet", stash, "--", ...files) === undefined;
}

function dropsUnmerged(command: Command, context: RuleContext): boolean {
  const { verb, args, cwd } = parseGit(command);
  if (!isOneOf(verb, "branch tag push stash update-ref")) return false;

  const refs = deletedRefs(verb, args);
  const dropsStash = verb === "stash" && args[0] === "drop";
  // A repository on a server cannot be asked what it holds.
  if (command.host === "server") return dropsStash || refs.length > 0;

  const top = (dropsStash || refs.length > 0) && !isInThrowawayClone(cwd, context) ? topOf(cwd) : undefined;
  if (top === undefined || keepsFirst(command, context)) return false;
  if (!dropsStash) return !refs.every(isKnown) || haveOwnCommits(refs, top);

  const [, stash = "0"] = parseArguments(args).operands;
  return isUnapplied(stash.replace(/^\d+$/, "stash@{$&}"), top);
}

/** An earlier command of the line may put the work somewhere safe, which git cannot show yet. */
function keepsFirst(command: Command, context: RuleContext): boolean {
  return commandsBefore(command, context).some((each) =>
    saysAny(each, { git: ["merge|cherry-pick", "stash apply|pop"] }),
  );
}

export const historyRules: Rule[] = [
  {
    id: "destroy-history",
    follows: "discard-work",
    summary: "rewrites all history, or removes what git keeps for recovery",
    advice: "No checkpoint holds git's own data. Try it in a fresh clone in the temp folder, or ask a person.",
    matches: destroysHistory,
  },
  {
    id: "drop-unmerged",
    follows: "discard-work",
    summary: "deletes a branch, a tag or a stash whose work is nowhere else",
    advice: "No checkpoint holds git's own data. Merge, push or apply it first, or ask a person.",
    matches: onCommand(dropsUnmerged),
  },
];
