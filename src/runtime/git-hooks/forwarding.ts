import fs from "node:fs";
import path from "node:path";
import { git, tryGit } from "../../project/git.ts";
import { toPosix } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";
import { isOurs, shellQuote, writeHook } from "./hook-file.ts";
import type { GitLayout } from "./layout.ts";

/**
 * When the hooks are not ours to add a line to, such as global ones or a Ruby script, this clone is pointed at a folder
 * of its own whose hooks call those. They stay where they are, since many go by their own name and folder.
 */
const FOLDER = "harness-hooks";
const PREVIOUS = "previous-hooks-path";

/** In a linked worktree .git is a file, so there a second setting gives the folder's full path. */
const FOR_WORKTREES = "worktrees.config";
const INCLUDE = "includeIf.gitdir:./worktrees/.path";

const HOOKS = (
  "applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg " +
  "post-commit pre-rebase post-checkout post-merge pre-push pre-auto-gc post-rewrite sendemail-validate"
).split(" ");

export function forwardingFolder(gitFolder: string): string {
  return path.join(gitFolder, FOLDER);
}

export function startForwarding(root: string, { gitFolder, hooksFolder, top }: GitLayout): void {
  const folder = forwardingFolder(gitFolder);
  const configured = tryGit(root, ["config", "--type=path", "core.hooksPath"]);
  const local = tryGit(root, ["config", "--local", "core.hooksPath"]);

  fs.mkdirSync(folder, { recursive: true });
  if (local === undefined) fs.rmSync(path.join(folder, PREVIOUS), { force: true });
  else fs.writeFileSync(path.join(folder, PREVIOUS), local);

  // Hooks beyond the usual ones change what git does by merely existing, so only those in use are forwarded.
  const inUse = fs.statSync(hooksFolder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(hooksFolder) : [];
  const theirs = configured === undefined ? '"${0%/*/*}"/hooks' : shellQuote(toPosix(configured));
  for (const name of new Set([...HOOKS, ...inUse.filter((file) => /^[a-z\d]+(-[a-z]+)+$/.test(file))])) {
    const file = path.join(folder, name);
    if (fs.existsSync(file) && !isOurs(file)) continue;
    writeHook(file, `if [ -x ${theirs}/${name} ]; then exec ${theirs}/${name} "$@"; fi\n`);
  }

  // A relative path still holds when the clone is moved, or mounted in a container.
  const relative = gitFolder === path.join(top, ".git");
  if (relative) {
    git(root, ["config", "--file", path.join(folder, FOR_WORKTREES), "core.hooksPath", toPosix(folder)]);
    git(root, ["config", "--local", INCLUDE, `${FOLDER}/${FOR_WORKTREES}`]);
  }
  git(root, ["config", "--local", "core.hooksPath", relative ? `.git/${FOLDER}` : toPosix(folder)]);
}

export function stopForwarding(root: string, gitFolder: string): void {
  const folder = forwardingFolder(gitFolder);
  const previous = readText(path.join(folder, PREVIOUS));

  if (isForwarding(root)) {
    const setting = previous === undefined ? ["--unset", "core.hooksPath"] : ["core.hooksPath", previous];
    git(root, ["config", "--local", ...setting]);
  }
  tryGit(root, ["config", "--local", "--unset", INCLUDE, FOLDER]);
  if (!fs.existsSync(folder)) return;

  // Other tools install their hooks wherever core.hooksPath points, so some files here may not be ours.
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    if ([PREVIOUS, FOR_WORKTREES].includes(name) || isOurs(file)) fs.rmSync(file);
  }
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

/** Also true when the clone has been moved, and the setting still names the old place. */
export function isForwarding(root: string): boolean {
  return tryGit(root, ["config", "--local", "core.hooksPath"])?.endsWith(`/${FOLDER}`) ?? false;
}
