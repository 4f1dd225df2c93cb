import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isInside, PATHS } from "./paths.ts";
import { readText } from "./text.ts";

/** One working tree of a git repository. It is read from git's files, because hooks have no time to start git. */
export interface Checkout {
  top: string;
  /** Holds this working tree's HEAD and index. */
  gitFolder: string;
  /** Shared by all working trees of the repository. */
  commonFolder: string;
}

/** The checkout that holds a folder. Undefined outside a git repository. */
export function checkoutAt(folder: string): Checkout | undefined {
  let top = path.resolve(folder);
  while (!existsSync(path.join(top, ".git"))) {
    if (top === path.dirname(top)) return undefined;
    top = path.dirname(top);
  }

  const entry = path.join(top, ".git");
  if (statSync(entry).isDirectory()) return { top, gitFolder: entry, commonFolder: entry };

  // In a linked worktree or a submodule, .git is a file that names the folder.
  const gitFolder = path.resolve(top, /^gitdir: (.+)/.exec(readText(entry) ?? "")?.[1] ?? ".git");
  const commonFolder = path.resolve(gitFolder, readText(path.join(gitFolder, "commondir"))?.trim() ?? ".");
  return { top, gitFolder, commonFolder };
}

/** The commit that is checked out. Undefined before the first, and where git keeps its refs in a reftable. */
export function headOf(folder: string): string | undefined {
  const checkout = checkoutAt(folder);
  const head = checkout && readText(path.join(checkout.gitFolder, "HEAD"))?.trim();
  if (!checkout || !head?.startsWith("ref: ")) return head;

  const ref = head.slice("ref: ".length);
  const loose = readText(path.join(checkout.commonFolder, ref))?.trim();
  const packed = (): string[] => readText(path.join(checkout.commonFolder, "packed-refs"))?.split("\n") ?? [];
  return (
    loose ??
    packed()
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(" ")[0]
  );
}

/**
 * Where a clone keeps what no agent may change and no `git clean` may take: checkpoints, refusals and passes. All its
 * working trees share it.
 */
export function vaultOf(root: string): string {
  const checkout = checkoutAt(root);
  return checkout ? path.join(checkout.commonFolder, "harness") : path.join(root, PATHS.local, "vault");
}

/** The project's root in each working tree of its repository, as real paths. The one given comes first. */
export function rootsOf(root: string): string[] {
  const real = realpathSync.native(root);
  const own = checkoutAt(real);
  if (!own) return [real];

  const below = path.relative(own.top, real);
  const others = topsOf(own.commonFolder)
    .map((top) => path.join(top, below))
    .filter((other) => existsSync(other))
    .map((other) => realpathSync.native(other));
  return [...new Set([real, ...others])];
}

function topsOf(commonFolder: string): string[] {
  const worktrees = path.join(commonFolder, "worktrees");
  const linked = (existsSync(worktrees) ? readdirSync(worktrees) : []).flatMap((name) => {
    const gitFile = readText(path.join(worktrees, name, "gitdir"))?.trim();
    return gitFile ? [path.resolve(worktrees, name, gitFile)] : [];
  });

  const main = path.basename(commonFolder) === ".git" ? [commonFolder] : [];
  return [...main, ...linked].map((gitFile) => path.dirname(gitFile));
}

/**
 * The project's root in the working tree that holds `cwd`. Anywhere else it is `root`: an agent does not leave the
 * rules behind by going to the temp folder, and a stranger's clone does not get to name the commands that hooks run.
 */
export function rootHolding(root: string, cwd: string | undefined, roots: readonly string[] = rootsOf(root)): string {
  if (roots.length === 1 || !cwd || !existsSync(cwd)) return root;

  // A worktree may lie inside another, as those under .claude/worktrees do, so the deepest one counts.
  const folder = realpathSync.native(cwd);
  const [deepest] = roots
    .filter((each) => isInside(checkoutAt(each)?.top ?? each, folder))
    .sort((one, other) => other.length - one.length);
  return deepest === undefined || deepest === roots[0] ? root : deepest;
}

/** Whose config and policy apply at `root`. A worktree on a branch from before the harness follows `fallback`. */
export function rulesRoot(root: string, fallback: string): string {
  return existsSync(path.join(root, PATHS.config)) ? root : fallback;
}
