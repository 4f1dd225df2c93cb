// The hooks that an agent waits for: around each call, and at each stop.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { runOnce } from "./measure.js";
import { cli, installed, project } from "./product.js";
import { copyOf, generated, git } from "./repositories.js";

const shell = (command) => ({ tool_name: "Bash", tool_input: { command } });

const READING = shell("git status && git diff 2>&1 | tail -20");
const SCRIPT = shell("node scripts/generate.js 2>&1 | tail");
/** In a monorepo the guard follows this into the test script of every package. */
const ALL_TESTS = shell("node scripts/generate.js && npm test 2>&1 | tail");

const LONG_SESSION = { calls: 1000, bytesPerCall: 50_000, totalMb: 20 };

function hookJob(cwd, event, tool) {
  const input = JSON.stringify({ session_id: "bench", cwd, ...tool });
  return { name: event, command: cli("hook", "claude", event), cwd, input };
}

function startSession(root, env) {
  const cwd = installed(root, env);
  // As in a real checkout, the files have been at rest for a while.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2100);
  runOnce(hookJob(cwd, "session-start"), env);
  return cwd;
}

function wide({ folder, given }) {
  return given.wide ? copyOf(given.wide, folder) : generated(folder, { workspaces: 12, files: 498, functions: 3 });
}

/** The hooks before and after one call. `toolOn` is given a source file, which changes before each round. */
function callIn(cwd, toolOn) {
  const file = path.join(cwd, git(cwd, "ls-files", "*.ts").split("\n")[0]);
  const [before, after] = ["pre-tool", "post-tool"].map((event) => hookJob(cwd, event, toolOn(file)));
  return { ...before, prepare: () => fs.appendFileSync(file, "// changed\n"), followedBy: after };
}

function bothHooks(id, title, target, toolOn) {
  return {
    id: `hooks-${id}`,
    title: `Both hooks, ${title}`,
    target,
    rounds: 61,
    job: (run) => callIn(startSession(wide(run), run.env), toolOn),
  };
}

/** A turn that ran a command and changed nothing takes a look at every file. One that only read does not. */
function idleStop(id, title, tool) {
  return {
    id: `stop-${id}`,
    title: `Stop, ${title}`,
    target: 3,
    rounds: 41,
    job(run) {
      const cwd = startSession(project(run), run.env);
      return { ...hookJob(cwd, "stop"), prepare: () => runOnce(hookJob(cwd, "pre-tool", tool), run.env) };
    },
  };
}

function largeCheckpoint({ folder, env }) {
  const cwd = startSession(generated(folder, { workspaces: 100, files: 498, functions: 3 }), env);
  const unit = { name: "git status", command: ["git", "status", "--porcelain"], cwd };
  return { ...callIn(cwd, () => SCRIPT), followedBy: undefined, unit };
}

/** Each call leaves a new version of a file that does not compress, so the store has to prune itself. */
function afterLongSession(run) {
  const { calls, bytesPerCall, totalMb } = LONG_SESSION;
  const [fresh, used] = ["fresh", "used"].map((name) =>
    startSession(project({ ...run, folder: path.join(run.folder, name) }), run.env),
  );

  const policy = path.join(used, ".harness", "policy.json");
  fs.writeFileSync(policy, JSON.stringify({ ...JSON.parse(fs.readFileSync(policy)), checkpoints: { totalMb } }));

  const call = callIn(used, () => SCRIPT);
  const store = path.join(used, ".git", "harness");
  let most = 0;

  for (let count = 1; count <= calls; count++) {
    fs.writeFileSync(path.join(used, "data.bin"), randomBytes(bytesPerCall));
    runOnce(call, run.env);
    if (count % 10 === 0) most = Math.max(most, megabytesIn(store));
  }

  const remark = () => `the store took at most ${most.toFixed(1)} of its ${totalMb} MB`;
  return { ...call, unit: { ...callIn(fresh, () => SCRIPT), name: "a new session" }, remark };
}

function megabytesIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => fs.statSync(path.join(folder, name)));
  return files.filter((stats) => stats.isFile()).reduce((sum, { size }) => sum + size, 0) / 2 ** 20;
}

export const HOOK_SCENARIOS = [
  {
    id: "guard",
    title: "Guard, a command that reads",
    target: 1.3,
    rounds: 201,
    job: (run) => hookJob(installed(project(run), run.env), "pre-tool", READING),
  },
  bothHooks("read", "a command that reads", 2.6, () => READING),
  bothHooks("edit", "an edit", 3.6, (file_path) => ({
    tool_name: "Edit",
    tool_input: { file_path, old_string: "// changed", new_string: "// changed again" },
  })),
  bothHooks("change", "a command that may change anything", 4.6, () => SCRIPT),
  bothHooks("tests", "the same, with `npm test` followed into every package", 4.6, () => ALL_TESTS),
  idleStop("reading", "after a turn that only read", READING),
  idleStop("command", "after a command that changed nothing", ALL_TESTS),
  {
    id: "checkpoint",
    title: "Guard and checkpoint, 50,000 files",
    target: 2,
    rounds: 21,
    memory: true,
    job: largeCheckpoint,
  },
  { id: "long-session", title: "Both hooks, after 1,000 calls", rounds: 61, job: afterLongSession },
];
