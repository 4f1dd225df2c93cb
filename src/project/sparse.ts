import { existsSync, lstatSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { checkoutAt } from "./checkouts.ts";
import { HarnessError } from "./errors.ts";
import { folderInRepository, git, taggedFiles, tryGit } from "./git.ts";
import { PATHS } from "./paths.ts";
import { someOf } from "./text.ts";

/** Tracked files that git does not keep in the working tree, as in a sparse checkout. */
export function skippedInWorkingTree(root: string): Set<string> {
  return new Set(taggedFiles(root).flatMap(([tag, file]) => (tag === "S" ? file : [])));
}

/** Those of `files` that are absent and not deleted. `skipped` may hold a folder above one, since a link is one entry. */
export function notCheckedOut(
  root: string,
  skipped: ReadonlySet<string>,
  files: readonly string[] = [...skipped],
): string[] {
  const isHidden = (file: string): boolean =>
    skipped.has(file)
      ? lstatSync(path.join(root, file), { throwIfNoEntry: false }) === undefined
      : file.includes("/") && isHidden(path.posix.dirname(file));

  return skipped.size === 0 ? [] : files.filter(isHidden);
}

/** Those of `files`, which need not exist, that `git add` would refuse for lying outside the sparse checkout. */
export function outsideSparseCheckout(root: string, files: readonly string[]): string[] {
  const hasPatterns = existsSync(path.join(checkoutAt(root)?.gitFolder ?? root, "info", "sparse-checkout"));
  if (files.length === 0 || !hasPatterns || !isSet(root, "core.sparseCheckout")) return [];

  // Before 2.41 git has no command that asks this. But `git rm` passes over such paths, so it is shown a scratch index.
  const scratch = mkdtempSync(path.join(tmpdir(), "harness-"));
  const inScratch = (args: string[], input?: string): string =>
    git(root, ["-c", "index.sparse=false", "-c", "core.splitIndex=false", ...args], {
      env: { GIT_INDEX_FILE: path.join(scratch, "index") },
      input,
    });

  try {
    const prefix = folderInRepository(root);
    const blob = git(root, ["hash-object", "--stdin"], { input: "\n" }).trim();
    const entries = files.map((file) => `100644 ${blob}\t${prefix}${file}\0`);
    inScratch(["update-index", "-z", "--index-info"], entries.join(""));

    const inside = inScratch(["rm", "--dry-run", "--cached", "--force", "-r", "--ignore-unmatch", "."]);
    return files.filter((file) => !inside.includes(`rm '${prefix}${file}'\n`));
  } catch (error) {
    // With no path inside, `git rm` fails, and its advice names this setting.
    if ((error as Error).message.includes("advice.updateSparsePath")) return [...files];
    throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Refuses to go on without `files`, and gives the command that brings them into the checkout. */
export function requireInCheckout(root: string, files: readonly string[]): void {
  if (files.length === 0) return;

  const distinct = [...new Set(files)].sort();
  throw new HarnessError(`this checkout leaves out paths that the harness needs: ${someOf(distinct)}`, {
    remedy: `Run this at the top of the repository, and try again: ${widening(root, distinct)}`,
  });
}

/** Where no harness is found, there may be one that is not checked out. */
export function refuseHiddenHarness(root: string, skipped: ReadonlySet<string> = skippedInWorkingTree(root)): void {
  const hidden = notCheckedOut(root, skipped, [PATHS.config, PATHS.manifest, PATHS.bases]);
  if (hidden.length === 0) return;

  // The manifest in the index names the rest, so that one command brings back all that is needed.
  const manifest = tryGit(root, ["cat-file", "blob", `:./${PATHS.manifest}`]) ?? "";
  const named = [...skipped].filter((file) => manifest.includes(`${JSON.stringify(file)}:`));
  requireInCheckout(root, [...hidden, ...notCheckedOut(root, skipped, named)]);
}

function widening(root: string, files: readonly string[]): string {
  const prefix = folderInRepository(root);
  const words = (paths: readonly string[]): string =>
    [...new Set(paths)].map((each) => (/^[\w./-]+$/.test(each) ? each : `"${each}"`)).join(" ");

  if (!isSet(root, "core.sparseCheckout")) {
    const paths = words(files.map((file) => prefix + file));
    return `git update-index --no-skip-worktree ${paths} && git checkout-index --quiet ${paths}`;
  }

  // A cone takes folders, and with each the files beside it.
  const tops = files.map((file) => prefix + file.replace(/\/.*/s, "/"));
  const folders = tops.filter((top) => top.endsWith("/")).map((top) => top.slice(0, -1));
  const isCone = isSet(root, "core.sparseCheckoutCone");
  return `git sparse-checkout add ${words(isCone ? folders : tops.map((top) => `/${top}`))}`;
}

function isSet(root: string, setting: string): boolean {
  return tryGit(root, ["config", "--type=bool", setting]) === "true";
}
