import fs from "node:fs";
import path from "node:path";
import { git, tryGit } from "../../project/git.ts";
import { toPosix } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";
import { shellQuote, writeHook } from "./hook-file.ts";

/**
 * When core.hooksPath names a folder that is not ours to change, such as a global one, this clone is pointed at a
 * folder of its own whose hooks call those.
 */
const FOLDER = "harness-hooks";
const PREVIOUS = "previous-hooks-path";

const HOOKS = (
  "applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg " +
  "post-commit pre-rebase post-checkout post-merge pre-push pre-auto-gc post-rewrite sendemail-validate"
).split(" ");

export function forwardingFolder(gitFolder: string): string {
  return path.join(gitFolder, FOLDER);
}

export function startForwarding(root: string, gitFolder: string, hooksFolder: string): void {
  const folder = forwardingFolder(gitFolder);
  const configured = tryGit(root, ["config", "--type=path", "core.hooksPath"]) ?? "";
  const local = tryGit(root, ["config", "--local", "core.hooksPath"]);

  fs.mkdirSync(folder, { recursive: true });
  if (local === undefined) fs.rmSync(path.join(folder, PREVIOUS), { force: true });
  else fs.writeFileSync(path.join(folder, PREVIOUS), local);

  // Hooks beyond the usual ones change what git does by merely existing, so only those in use are forwarded.
  const inUse = fs.statSync(hooksFolder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(hooksFolder) : [];
  for (const name of new Set([...HOOKS, ...inUse.filter((file) => /^[a-z\d]+(-[a-z]+)+$/.test(file))])) {
    const hook = shellQuote(`${toPosix(configured)}/${name}`);
    writeHook(path.join(folder, name), `if [ -x ${hook} ]; then exec ${hook} "$@"; fi\n`);
  }

  git(root, ["config", "--local", "core.hooksPath", toPosix(folder)]);
}

export function stopForwarding(root: string, gitFolder: string): void {
  const folder = forwardingFolder(gitFolder);
  const previous = readText(path.join(folder, PREVIOUS));

  if (isForwarding(root)) {
    git(root, [
      "config",
      "--local",
      ...(previous === undefined ? ["--unset", "core.hooksPath"] : ["core.hooksPath", previous]),
    ]);
  }
  fs.rmSync(folder, { recursive: true, force: true });
}

/** Also true when the clone has been moved, and the setting still names the old place. */
export function isForwarding(root: string): boolean {
  return tryGit(root, ["config", "--local", "core.hooksPath"])?.endsWith(`/${FOLDER}`) ?? false;
}
