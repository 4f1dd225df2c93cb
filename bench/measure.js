import { spawnSync } from "node:child_process";
import path from "node:path";

/** Prints a Node process's peak memory, in kilobytes, as it ends. */
const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** NODE_EXTRA_CA_CERTS doubles Node's start-up, which would flatter every ratio. */
export function environment(scratch) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|GIT_|NODE_EXTRA_CA_CERTS$)/i.test(name));
  const home = path.join(scratch, "home");
  return {
    ...Object.fromEntries(inherited),
    CLAUDECODE: "1",
    HOME: home,
    USERPROFILE: home,
    DO_NOT_TRACK: "1",
    CI: "1",
  };
}

/** Runs one job. A job that ends in the wrong way has measured nothing, so that is an error. */
export function runOnce({ name, command: [program, ...args], cwd, input, prepare, followedBy, statuses = [0] }, env) {
  prepare?.();

  const start = process.hrtime.bigint();
  const result = spawnSync(program, args, { cwd, env, input: input ?? "", encoding: "utf8", maxBuffer: 2 ** 28 });
  const milliseconds = Number(process.hrtime.bigint() - start) / 1e6;

  if (!statuses.includes(result.status)) {
    throw new Error(`${name} ended with ${result.error ?? result.status}\n${result.stdout}${result.stderr}`);
  }
  return {
    milliseconds: milliseconds + (followedBy ? runOnce(followedBy, env).milliseconds : 0),
    stderr: result.stderr,
  };
}

export const BARE_NODE = { name: "node -e 0", command: [process.execPath, "-e", "0"] };

/** Each job's median time as a multiple of the unit's. They take turns, so that a busy moment falls on all alike. */
export function ratios(unit, jobs, rounds, env) {
  const all = [unit, ...jobs];
  const times = all.map(() => []);

  // The first two rounds fill caches, and do not count.
  for (let round = -1; round <= rounds; round++) {
    for (const [index, job] of all.entries()) {
      const { milliseconds } = runOnce(job, env);
      if (round > 0) times[index].push(milliseconds);
    }
  }

  const [unitMs, ...medians] = times.map((list) => list.sort((a, b) => a - b)[Math.floor(list.length / 2)]);
  return { unitMs, ratios: medians.map((median) => median / unitMs) };
}

export function peakMegabytes(job, env) {
  const [node, ...args] = job.command;
  const { stderr } = runOnce({ ...job, command: [node, "--import", REPORT_MEMORY, ...args] }, env);
  return Number(/^peak (\d+)$/m.exec(stderr)[1]) / 1024;
}
