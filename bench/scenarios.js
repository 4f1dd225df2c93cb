import fs from "node:fs";
import path from "node:path";
import { HOOK_SCENARIOS } from "./hooks.js";
import { runOnce } from "./measure.js";
import { cli, INSTALL, installed, PACKAGE, project } from "./product.js";
import { copyOf, generated, git, restore } from "./repositories.js";

const LOCAL_GATES = ["--gates", "+complexity,+performance,+ai-antipatterns"];

function monorepo(workspaces) {
  const title = `${workspaces} workspaces, ${(workspaces * 500).toLocaleString("en")} files`;
  const make = ({ folder }) => generated(folder, { workspaces, files: 498, functions: 3 });
  const common = { rounds: 3, memory: true };

  return [
    {
      ...common,
      id: `monorepo-install-${workspaces}`,
      title: `Install, ${title}`,
      job: (run) => firstInstall(make(run)),
    },
    {
      ...common,
      id: `monorepo-check-${workspaces}`,
      title: `Default gates, ${title}`,
      job: (run) => ({ command: cli("check"), cwd: installed(make(run), run.env) }),
    },
  ];
}

function wholeTree(id, title, target, flags) {
  return {
    id,
    title,
    target,
    rounds: 7,
    memory: true,
    job({ folder, given, env }) {
      const root = given.large ? copyOf(given.large, folder) : generated(folder, { files: 1000, functions: 30 });
      return { command: cli("check"), cwd: installed(root, env, ...flags) };
    },
  };
}

function firstInstall(cwd) {
  return { command: INSTALL, cwd, prepare: () => restore(cwd) };
}

function proLog({ folder, env }, events) {
  const cwd = installed(generated(folder, { files: 3, functions: 1 }), env, "--track", "pro");
  const record = (...args) => runOnce({ name: args[0], command: cli(...args), cwd }, env);
  record("check");
  record("trace", "--summary", "Add the export button", "--outcome", "completed");

  const log = path.join(cwd, ".harness", "local", "events.jsonl");
  const lines = fs.readFileSync(log, "utf8").split("\n").filter(Boolean);
  // A trace whose id comes again is only an edit of the first, which is less to keep.
  const copy = (_, index) => `${lines[index % lines.length].replace(/"id":"TR-\w+"/, `"id":"TR-${index}"`)}\n`;
  fs.writeFileSync(log, Array.from({ length: events }, copy).join(""));
  return cwd;
}

/**
 * Each `job` sets a repository up and returns what to time in it. Peers for the first word of its id are timed in it
 * too. The time is divided by that of the job's `unit`, which is `node -e 0` unless it has one.
 */
export const SCENARIOS = [
  ...HOOK_SCENARIOS,
  {
    id: "install",
    title: "Default install, with baseline",
    target: 12,
    rounds: 15,
    job: (run) => firstInstall(project(run)),
  },
  {
    id: "first-run",
    title: "The same, on the package's first run, with no code cache",
    target: 15,
    rounds: 15,
    job(run) {
      const job = firstInstall(project(run));
      const prepare = () => {
        job.prepare();
        fs.rmSync(path.join(path.dirname(PACKAGE), "cache"), { recursive: true, force: true });
      };
      return { ...job, prepare };
    },
  },
  {
    id: "rerun",
    title: "Re-run with nothing to change",
    target: 8,
    rounds: 21,
    job: (run) => ({ command: INSTALL, cwd: installed(project(run), run.env) }),
  },
  {
    id: "staged",
    title: "Default gates, five staged files",
    target: 3.2,
    rounds: 41,
    job(run) {
      const cwd = installed(project(run), run.env);
      const files = git(cwd, "ls-files", "src/*.ts", "src/*.tsx").split("\n").slice(0, 5);

      for (const file of files) fs.appendFileSync(path.join(cwd, file), "// changed\n");
      git(cwd, "add", ...files);
      return { command: cli("check", "--staged"), cwd };
    },
  },
  wholeTree("tree-default", "Default gates, 300,000 lines", 15, []),
  wholeTree("tree-local", "All local gates, 300,000 lines", 40, LOCAL_GATES),
  {
    id: "query",
    title: "Pro query, 100,000 events",
    target: 25,
    rounds: 7,
    memory: true,
    job: (run) => ({ command: cli("query", "stats"), cwd: proLog(run, 100_000) }),
  },
  ...monorepo(10),
  ...monorepo(100),
];
