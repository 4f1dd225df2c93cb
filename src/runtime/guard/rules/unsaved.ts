import { isOneOf, parseArguments } from "../arguments.ts";
import {
  askGit,
  checkoutsIn,
  hasChanges,
  hasUnpushedCommits,
  isClone,
  isScratch,
  removedWorktrees,
  topOf,
} from "../checkouts.ts";
import type { Command, Effect, FileEffect, Host } from "../effect.ts";
import {
  below,
  DATA_FOLDER,
  filesAt,
  isInTemp,
  nameOf,
  type Places,
  parentOf,
  realPath,
  resolvePath,
  statOf,
} from "../places.ts";
import { parseGit } from "../shell/git.ts";
import type { Rule } from "./rule.ts";

const MAX_CHECKOUTS_ASKED = 8;

/** Whether deleting a tree loses work in another checkout: one that lies in the tree, or that the tree lies in. */
function holdsOtherWork(tree: string, places: Places): boolean {
  const isOther = (top: string): boolean =>
    below(top, places.root) === undefined && !(isClone(top) && isScratch(top, places));

  const around = topOf(tree);
  if (around !== undefined && around !== tree && isOther(around)) {
    if (nameOf(tree) === ".git") return isClone(around) && hasUnpushedCommits(around);
    if (hasChanges(around, tree)) return true;
  }

  const inside = checkoutsIn(tree).filter(isOther);
  if (inside.length > MAX_CHECKOUTS_ASKED) return true;
  return inside.some((top) => hasChanges(top) || (isClone(top) && hasUnpushedCommits(top)));
}

/** The working trees that git is told to remove whatever they hold. */
function forcedOut(command: Command): string[] {
  const { verb, args, cwd } = parseGit(command);
  if (!isOneOf(verb, "worktree submodule")) return [];

  const options = parseArguments(args);
  const [action, ...names] = options.operands;
  if (!isOneOf(action, "remove deinit") || !options.has("-f --f[orce]")) return [];
  if (verb === "worktree") return removedWorktrees(command);
  return (options.has("--all") ? ["."] : names).map((name) => resolvePath(cwd, name));
}

function deletesCheckout(effect: Effect, places: Places): boolean {
  if (effect.kind === "run") return forcedOut(effect.by).some((tree) => holdsOtherWork(tree, places));
  if (effect.kind !== "delete" || !effect.recursive) return false;

  return filesAt(effect.path).some((tree) => isRealFolder(tree) && holdsOtherWork(tree, places));
}

/** Deleting a link leaves what it points to. */
function isRealFolder(file: string): boolean {
  return statOf(file)?.isDirectory() === true && realPath(file) === `${realPath(parentOf(file))}/${nameOf(file)}`;
}

/** Made again by the program that owns it. The folders of agent clients hold the notes and plans that agents keep. */
const DISPOSABLE_NAME = /\.(log|pid|lock|tmp|sock|cache|pyc)$/i;
const DISPOSABLE_FOLDER = /\/(\.?caches?|logs?|node_modules|\.(claude|codex|cursor|gemini|copilot|opencode|pi))\//i;

function isDisposable(file: string): boolean {
  return DISPOSABLE_NAME.test(file) || DISPOSABLE_FOLDER.test(file);
}

/** A server's settings, programs and databases, and the keys that let its users in. */
const SERVER_FILE = /^\/(etc|boot|s?bin|lib\d*|usr|var\/lib)\/|\/\.ssh\//;

/** A file on a server or in a container cannot be looked at. Writing one is mostly a deployment, and emptying it is not. */
function losesDistantFile(effect: FileEffect, host: Host): boolean {
  const empties = effect.kind === "delete" || (effect.kind === "write" && effect.content.trim() === "");
  if (isDisposable(effect.path)) return false;
  return host === "server" ? empties || SERVER_FILE.test(effect.path) : empties && DATA_FOLDER.test(effect.path);
}

function losesOutsideFile(effect: Effect, places: Places): boolean {
  const replaces = effect.kind === "write" && effect.extent === undefined && effect.replaced === undefined;
  if (!replaces && !(effect.kind === "delete" && effect.by?.name !== "mv")) return false;
  if (below(places.root, effect.path) !== undefined || isInTemp(effect.path, places)) return false;

  const host = effect.kind === "write" ? effect.host : effect.by?.host;
  if (host) return losesDistantFile(effect, host);

  return filesAt(effect.path).some((file) => {
    const stat = statOf(file);
    if (!stat?.isFile() || stat.size === 0 || isDisposable(file)) return false;
    if (below(places.root, realPath(file)) !== undefined) return false;

    // Another repository can restore a file that is as it was committed.
    const top = topOf(file);
    return top === undefined || askGit(top, "status", "--porcelain", "--ignored", "--", file) !== "";
  });
}

export const unsavedRules: Rule[] = [
  {
    id: "delete-checkout",
    follows: "delete-repository",
    summary: "deletes uncommitted or unpushed work in another clone or worktree",
    advice: "No checkpoint holds it. Commit and push it there first, or ask a person.",
    matches: deletesCheckout,
  },
  {
    id: "replace-outside",
    follows: "delete-outside",
    summary: "deletes or overwrites a file outside the repository",
    advice: "It is not the project's. Append to it, edit the lines that should change, or ask a person.",
    matches: losesOutsideFile,
  },
];
