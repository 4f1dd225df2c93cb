import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { REBUILT_ANYWHERE } from "../../ecosystem/rebuilt.ts";
import { HarnessError } from "../../project/errors.ts";
import { withScratchFolder } from "../../project/files.ts";
import { git, gitEnvironment, splitNul } from "../../project/git.ts";
import { PATHS } from "../../project/paths.ts";
import { withInput } from "../../project/streams.ts";
import { isLink, isSaved } from "./entry.ts";
import type { Listing } from "./listing.ts";
import { type Key, nameOfKey, placeOf } from "./names.ts";
import type { Store } from "./store.ts";

// Git is only ever asked for names. So it runs no filter, and writes to none of the user's objects, refs or index.

const AS_KEYS = { encoding: "latin1", maxBuffer: 2 ** 29, windowsHide: true } as const;

/** The user's global settings may tell git to look less closely. */
const EVERY_FIELD = ["core.checkStat=default", "core.trustCtime=true", "core.fsmonitor="];

/** Left out even where no .gitignore names them yet. */
const NEVER_SAVED = [...REBUILT_ANYWHERE, PATHS.local];

/** Tracked files and untracked ones that are not ignored. A repository inside this one is given as its folder. */
export async function listKeys(store: Store, submodule?: Key): Promise<Key[]> {
  const cwd = path.join(store.top, nameOfKey(submodule ?? "."));
  const location = store.gitFolder === undefined ? inOwnRepository(store) : [];
  const excludes = NEVER_SAVED.map((folder) => `--exclude=**/${folder}/`);
  const args = [...location, "ls-files", "-z", "--cached", "--others", "--exclude-standard", ...excludes];

  const keys = await startGit(cwd, args, gitEnvironment(cwd));
  return submodule === undefined ? keys : keys.map((key) => `${submodule}/${key}`);
}

/** The files of an index of ours whose size, times or inode are not what it says. */
export function keysChangedSince(store: Store, indexFile: string): Promise<Key[]> {
  const settings = EVERY_FIELD.flatMap((setting) => ["-c", setting]);
  const args = [...settings, ...inOwnRepository(store), "diff-files", "-z", "--name-only"];
  return startGit(store.top, args, { ...process.env, GIT_INDEX_FILE: indexFile });
}

function startGit(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv): Promise<Key[]> {
  return new Promise((resolve, reject) => {
    execFile("git", args, { ...AS_KEYS, cwd, env }, (error, output, complaint) => {
      if (error) reject(new HarnessError(`git could not list the files: ${complaint.trim() || error.message}`));
      else resolve(splitNul(output));
    });
  });
}

/** An empty repository in the store. It reads .gitignore files where the project has no git, and has no setting of the user's. */
function inOwnRepository({ folder, top }: Store): string[] {
  const own = path.join(folder, "git");
  if (!fs.existsSync(path.join(own, "config"))) {
    git(top, ["init", "--quiet", "--bare", "--template=", own], { env: { GIT_DEFAULT_HASH: "sha1" } });
  }
  return [`--git-dir=${own}`, "--work-tree=."];
}

/** The files whose present content git could give back. */
export function heldByGit({ top, gitFolder }: Store): Set<Key> {
  if (gitFolder === undefined) return new Set();

  const modified = new Set(gitKeys(top, ["diff-files", "-z", "--name-only"]));
  return new Set(gitKeys(top, ["ls-files", "-z", "--cached"]).filter((key) => !modified.has(key)));
}

/** Of `keys`, those that a listing would have left out had they existed, by the .gitignore files that it holds. */
export async function leftOutOf(store: Store, listing: Listing, keys: readonly Key[]): Promise<Set<Key>> {
  if (keys.length === 0) return new Set();

  const ignored = await withScratchFolder(async (scratch) => {
    for (const [key, entry] of listing.all()) {
      if (path.posix.basename(key) !== ".gitignore" || !isSaved(entry) || isLink(entry)) continue;

      fs.mkdirSync(placeOf(scratch, path.posix.dirname(key)), { recursive: true });
      fs.writeFileSync(placeOf(scratch, key), store.objects.get(entry[1]));
    }

    const location = store.gitFolder ? [`--git-dir=${store.gitFolder}`, "--work-tree=."] : inOwnRepository(store);
    // With ./ in front, a name that starts with a colon is not taken for pathspec magic.
    const input = Buffer.from(keys.map((key) => `./${key}\0`).join(""), "latin1");
    return gitKeys(scratch, [...location, "check-ignore", "--no-index", "-z", "--stdin"], input);
  });

  const unsaved = keys.filter((key) => NEVER_SAVED.some((folder) => `/${key}`.includes(`/${folder}/`)));
  return new Set([...ignored.map((key) => key.slice("./".length)), ...unsaved]);
}

function gitKeys(cwd: string, args: readonly string[], input?: Buffer): Key[] {
  const result = withInput(input, (given) => spawnSync("git", args, { ...AS_KEYS, ...given, cwd }));
  // check-ignore says "none of them" with 1.
  if (result.status === 0 || result.status === 1) return splitNul(result.stdout);
  throw new HarnessError(`git could not list the files: ${result.error?.message ?? result.stderr.trim()}`);
}
