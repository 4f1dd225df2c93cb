import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";

export const PACKAGE_ROOT = path.resolve(import.meta.dirname, "..", "..");
export const PACKAGE_BIN = path.join(PACKAGE_ROOT, "dist", "create-harness.js");

/** The environment of a user's shell: nothing from npm, CI or this machine's git configuration. */
export function cleanEnv(extra = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|GIT_|GITHUB_|GITLAB_|CLAUDE|CI$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)/i.test(name),
  );

  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: path.join(os.tmpdir(), "no-such-gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    ...extra,
  };
}

/** A folder that is deleted when the test ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function openFolder(root) {
  const at = (file) => path.join(root, file);

  /** Options: cwd (relative to the root), env, input. */
  function run(command, args, { cwd = ".", env = {}, input = "" } = {}) {
    const options = { cwd: path.resolve(root, cwd), env: cleanEnv(env), input, encoding: "utf8", maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(command, args, options);
    return { status, stdout, stderr, output: `${stdout}${stderr}`, json: () => JSON.parse(stdout) };
  }

  function succeed(result) {
    if (result.status !== 0) throw new Error(`exit ${result.status}\n${result.output}`);
    return result;
  }

  const folder = {
    root,
    at,
    run,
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
    harness: (args, options) => run(process.execPath, [PACKAGE_BIN, ...args], options),
    /** Runs the vendored `node .harness/cli`. */
    cli: (args, options) => run(process.execPath, [at(".harness/cli"), ...args], options),
    install: (...flags) => succeed(folder.harness(["--yes", ...flags])),
  };
  return folder;
}

/** A real git repository with `files` in its first commit. */
export function createRepository(files = {}, { name = "demo" } = {}) {
  const root = path.join(temporaryFolder(), name);
  fs.mkdirSync(root, { recursive: true });

  const repository = openFolder(root);
  repository.git("init", "--quiet", "--initial-branch=main");
  repository.write(files);
  repository.commit("Start");
  return repository;
}
