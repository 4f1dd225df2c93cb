import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { execa } from "execa";
import { HarnessError, isHarnessError } from "../../project/errors.ts";
import { withScratchFolder } from "../../project/files.ts";
import { contentHash } from "../../project/manifest.ts";
import { isInside, relativeTo } from "../../project/paths.ts";
import type { PackFile } from "../plan/pack.ts";
import { readPackFolder } from "./folder.ts";
import { nameFromSource, type Source, withoutCredentials } from "./source.ts";

const FETCH_SECONDS = 120;
const COMMIT_ID = /^[\da-f]{7,64}$/i;

/** Files come out as they were committed, and none of the user's filters runs on them. */
const NO_CONVERSIONS = "* -text -filter -ident -working-tree-encoding\n";
const NO_PROGRAMS = ["core.hooksPath=.git/no-hooks", "core.fsmonitor=false", "maintenance.auto=false"];

/** A pack's files as its source has them. */
export interface Fetched {
  files: PackFile[];
  commit?: string;
}

/** Reads the source as it is now. A relative folder counts from `root`. */
export async function fetchPack(root: string, source: Source): Promise<Fetched> {
  if (source.url !== undefined) return fetchCommit({ ...source, url: source.url });

  const folder = path.resolve(root, source.place);
  const repository = repositoryAbove(folder);
  const inGit = repository && { ...source, url: repository.top, subfolder: relativeTo(repository.top, folder) };
  if (inGit && (source.ref !== undefined || repository.isBare)) return fetchCommit(inGit);

  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new HarnessError("there is no such folder");
  if (source.ref !== undefined) throw new HarnessError(`it is not in a git repository, so it has no "${source.ref}"`);

  const files = readPackFolder(folder, nameFromSource(source));
  if (!inGit || isInside(inGit.url, root)) return { files };

  // The commit is recorded only if it holds just these files.
  const committed = await fetchCommit(inGit).catch((error) =>
    isHarnessError(error) ? undefined : Promise.reject(error),
  );
  return { files, commit: committed && areSameFiles(files, committed.files) ? committed.commit : undefined };
}

export function areSameFiles(some: readonly PackFile[], others: readonly PackFile[]): boolean {
  const summary = ({ path, bytes, executable }: PackFile): unknown => [path, contentHash(bytes), Boolean(executable)];
  return isDeepStrictEqual(some.map(summary), others.map(summary));
}

function repositoryAbove(folder: string): { top: string; isBare: boolean } | undefined {
  const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
  const isBare = has("HEAD") && has("objects") && has("refs");
  if (isBare || has(".git")) return { top: folder, isBare };

  return folder === path.dirname(folder) ? undefined : repositoryAbove(path.dirname(folder));
}

function fetchCommit(source: Source & { url: string }): Promise<Fetched> {
  const subfolder = source.subfolder || ".";

  return withScratchFolder(async (scratch) => {
    await git(scratch, ["init", "--quiet", "--template="]);
    fs.mkdirSync(path.join(scratch, ".git", "info"), { recursive: true });
    fs.writeFileSync(path.join(scratch, ".git", "info", "attributes"), NO_CONVERSIONS);

    const commit = await download(scratch, source.url, source.ref ?? "HEAD");
    const kind = await git(scratch, ["cat-file", "-t", `${commit}:${subfolder === "." ? "" : subfolder}`]);
    if (kind.stdout !== "tree") throw new HarnessError(`the repository has no folder ${subfolder}`);

    const checkout = await git(scratch, ["--literal-pathspecs", "checkout", "--quiet", commit, "--", subfolder]);
    if (checkout.failure) throw new HarnessError(`git could not check it out: ${checkout.failure}`);

    return { commit, files: readPackFolder(path.join(scratch, subfolder), nameFromSource(source)) };
  });
}

/** Returns the commit that `ref` names. */
async function download(scratch: string, url: string, ref: string): Promise<string> {
  const gitFetch = (options: string[], ...refs: string[]): Promise<GitAnswer> =>
    git(scratch, ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...options, "--", url, ...refs]);

  let { failure } = await gitFetch(["--depth=1"], ref);
  let revision = "FETCH_HEAD";

  // Only the whole history tells what a shortened commit id stands for, and a plain file server sends nothing less.
  if (failure && COMMIT_ID.test(ref)) {
    ({ failure } = await gitFetch([], "+refs/heads/*:refs/source/heads/*", "+refs/tags/*:refs/source/tags/*"));
    revision = ref;
  } else if (failure?.includes("shallow")) {
    ({ failure } = await gitFetch([], ref));
  }

  if (failure && !failure.includes("couldn't find remote ref")) {
    throw new HarnessError(`git could not fetch it: ${failure}`, {
      remedy: "Check the address, and that `git ls-remote` reaches it with your credentials.",
    });
  }

  const { stdout } = await git(scratch, ["rev-parse", "--quiet", "--verify", `${revision}^{commit}`]);
  if (failure || stdout === "") throw new HarnessError(`the repository has no branch, tag or commit "${ref}"`);
  return stdout;
}

interface GitAnswer {
  stdout: string;
  /** Git's own words, on one line. */
  failure?: string;
}

/** Runs with the user's git config, so that their credential helpers, proxies and URL rewrites apply. */
async function git(cwd: string, args: string[]): Promise<GitAnswer> {
  const env = {
    // Inside a git hook these name the project's repository.
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    LC_ALL: "C",
    ...(!process.stdin.isTTY && { GIT_TERMINAL_PROMPT: "0" }),
  };

  const settings = NO_PROGRAMS.flatMap((setting) => ["-c", setting]);
  const options = { cwd, env, stdin: "ignore", reject: false, timeout: FETCH_SECONDS * 1000 } as const;
  const { stdout, stderr, failed, timedOut, code } = await execa("git", [...settings, ...args], options);

  if (code === "ENOENT") throw new HarnessError("git could not run", { remedy: "Install git and put it on PATH." });
  if (timedOut) throw new HarnessError(`git did not finish within ${FETCH_SECONDS} seconds`);
  if (!failed) return { stdout };

  const said = withoutCredentials(stderr).replace(/^(fatal|error): /gm, "");
  return { stdout: "", failure: said.replace(/[\s\p{Cc}]+/gu, " ").trim() || "it gave no reason" };
}
