import { existsSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import { field, textsOf } from "../../ecosystem/fields.ts";
import { pathMatcher } from "../../ecosystem/globs.ts";
import { checkoutAt } from "../../project/checkouts.ts";
import { writeWhole } from "../../project/files.ts";
import { tryGit } from "../../project/git.ts";
import { strictJson } from "../../project/json/parse.ts";
import { isInside } from "../../project/paths.ts";
import { decodeExactly, readBytes, readText } from "../../project/text.ts";
import { LOCAL_SETTINGS } from "../hooks/claude-local.ts";

const NOTE = "# Written by create-harness, for this clone only.";

/** It ignores itself too, so it stays through a change of branch. It outranks the root's file, and npm reads it. */
const BESIDE = path.posix.join(path.posix.dirname(LOCAL_SETTINGS), ".gitignore");
// The settings have no slash in front, because Yarn 4 ignores such a line below the root.
const BESIDE_TEXT = `${NOTE}\n/.gitignore\n${path.posix.basename(LOCAL_SETTINGS)}\n`;

/** For git's own list, which covers linked worktrees, and a folder that has a .gitignore of the team's. */
const EXCLUDED = `\n${NOTE}\n**/${LOCAL_SETTINGS}\n`;

/** Keeps Claude Code's local settings out of commits without the root's .gitignore, which a branch or a generator may replace. */
export function ignorePersonalSettings(root: string): void {
  const beside = path.join(root, BESIDE);
  const folder = path.dirname(beside);
  const isOurs = existsSync(folder) && isInside(realpathSync(root), realpathSync(folder));
  // In a sparse checkout, the team's own file may be tracked and not be there.
  if (isOurs && !existsSync(beside) && !tryGit(root, ["ls-files", "--", BESIDE])) writeWhole(beside, BESIDE_TEXT);

  editExcludes(root, (text) => (text.includes(EXCLUDED) ? text : text + EXCLUDED));
}

/** To Yarn 1, what `files` names outranks every ignore file, and an exception there makes it pack the whole project. */
export function isPackedByYarn1(root: string): boolean {
  const manifest = strictJson(readText(path.join(root, "package.json")) ?? "");
  const isNamed = !field(manifest, "private") && pathMatcher(textsOf(field(manifest, "files")))(LOCAL_SETTINGS);
  return isNamed && Boolean(readText(path.join(root, "yarn.lock"))?.includes("# yarn lockfile v1"));
}

/** With `shared`, another worktree still needs the line in git's list. */
export function stopIgnoringPersonalSettings(root: string, shared: boolean): void {
  const beside = path.join(root, BESIDE);
  if (readText(beside) === BESIDE_TEXT) {
    const folder = realpathSync(path.dirname(beside));
    rmSync(beside);
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }

  if (!shared) editExcludes(root, withoutOurLines);
}

/** Our text starts with a line end, which the user's last line needs once others follow. */
function withoutOurLines(text: string): string {
  return text.replace(EXCLUDED, text.endsWith(EXCLUDED) ? "" : "\n");
}

function editExcludes(root: string, edit: (text: string) => string): void {
  const checkout = checkoutAt(root);
  if (!checkout) return;

  const file = path.join(checkout.commonFolder, "info", "exclude");
  const before = decodeExactly(readBytes(file) ?? Buffer.alloc(0), file);
  const after = edit(before);
  if (after !== before) writeWhole(file, after);
}
