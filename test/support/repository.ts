import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { once } from "../../src/project/memo.ts";
import { lastingFolder, temporaryFolder } from "./folders.ts";
import { runInResident } from "./resident/index.ts";

export { temporaryFolder };

export const PACKAGE_ROOT = path.resolve(import.meta.dirname, "..", "..");
export const PACKAGE_BIN = path.join(PACKAGE_ROOT, "dist", "create-harness.js");

/** Node reads these only as it starts. */
const START_UP_VARIABLES = /^(NODE_|LC_|LANG$)/;

/** The environment of a user's shell: nothing from npm, CI or this machine's git configuration. */
export function cleanEnv(extra = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|GIT_|GITHUB_|GITLAB_|CLAUDE|CI$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)/i.test(name),
  );

  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: path.join(import.meta.dirname, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    ...extra,
  };
}

function resultOf({ status, stdout, stderr }) {
  return { status, stdout, stderr, output: `${stdout}${stderr}`, json: () => JSON.parse(stdout) };
}

export function openFolder(root) {
  const at = (file) => path.join(root, file);

  /** Options: cwd (relative to the root), env, input. */
  function run(command, args, { cwd = ".", env = {}, input = "" } = {}) {
    const options = { cwd: path.resolve(root, cwd), env: cleanEnv(env), input, encoding: "utf8", maxBuffer: 2 ** 28 };
    return resultOf(spawnSync(command, args, options));
  }

  /** As `run`, and `spawn: true` asks for a Node of its own. A hook always gets one, as it does from a client. */
  function runProduct(file, args, { cwd = ".", env = {}, input, spawn = process.env.SPAWN_ALL } = {}) {
    const setsUpNode = Object.keys(env).some((name) => START_UP_VARIABLES.test(name));
    if (spawn || setsUpNode || input !== undefined || args[0] === "hook") {
      return run(process.execPath, [file, ...args], { cwd, env, input });
    }
    return resultOf(runInResident(file, args, { cwd: path.resolve(root, cwd), env: cleanEnv(env) }));
  }

  function succeed(result) {
    if (result.status !== 0) throw new Error(`exit ${result.status}\n${result.output}`);
    return result;
  }

  const folder = {
    root,
    at,
    run,
    runProduct,
    read: (file) => fs.readFileSync(at(file), "utf8"),
    exists: (file) => fs.existsSync(at(file)),
    remove: (file) => fs.rmSync(at(file), { recursive: true }),
    /** Writes a map of path to text. An object is written as JSON. */
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        const plain = typeof content === "string" || Buffer.isBuffer(content);
        fs.mkdirSync(path.dirname(at(file)), { recursive: true });
        fs.writeFileSync(at(file), plain ? content : `${JSON.stringify(content, null, 2)}\n`);
      }
    },
    /** Writes only a config, for tests of commands that need nothing else of an install. */
    configure: (fields = {}) =>
      folder.write({ ".harness/config.yaml": stringify({ version: 1, name: "demo", ...fields }) }),
    git: (...args) => succeed(run("git", args)).stdout,
    /** Commits everything. Hooks run, and the result says whether they let it through. */
    tryCommit(message = "Change") {
      folder.git("add", "-A");
      return run("git", ["commit", "--allow-empty", "-m", message]);
    },
    commit: (message) => succeed(folder.tryCommit(message)),
    /** Runs `create-harness`. */
    harness: (args, options) => runProduct(PACKAGE_BIN, args, options),
    /** Runs the vendored `node .harness/cli`. */
    cli: (args, options) => runProduct(at(".harness/cli"), args, options),
    install: (...flags) => succeed(folder.harness(["--yes", ...flags])),
  };
  return folder;
}

/** What `git init` makes, less the sample hooks. */
const newGitFolder = once(() => {
  const folder = openFolder(lastingFolder());
  folder.git("init", "--quiet", "--initial-branch=main");
  for (const sample of fs.readdirSync(folder.at(".git/hooks"))) folder.remove(`.git/hooks/${sample}`);
  return folder.at(".git");
});

/** A real git repository with `files` in its first commit. */
export function createRepository(files = {}, { name = "demo" } = {}) {
  const repository = openFolder(path.join(temporaryFolder(), name));

  fs.cpSync(newGitFolder(), repository.at(".git"), { recursive: true });
  repository.write(files);
  repository.commit("Start");
  return repository;
}
