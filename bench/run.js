// npm run bench -- [scenario…] [--project <repository>] [--large <repository>] [--wide <repository>] [--peer work:name=command]
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { BARE_NODE, environment, peakMegabytes, ratios, runOnce } from "./measure.js";
import { peersFor } from "./peers.js";
import { SCENARIOS } from "./scenarios.js";

const { values: given, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    project: { type: "string" },
    large: { type: "string" },
    wide: { type: "string" },
    peer: { type: "string", multiple: true },
  },
});

const chosen = SCENARIOS.filter(
  ({ id }) => positionals.length === 0 || positionals.some((name) => id.startsWith(name)),
);
if (chosen.length === 0) throw new Error(`The scenarios are ${SCENARIOS.map(({ id }) => id).join(", ")}.`);

function canRun(peer, env) {
  try {
    runOnce(peer, env);
    return true;
  } catch {
    console.error(`${peer.name} does not run here, and is left out.`);
    return false;
  }
}

function measure({ id, title, target, rounds, memory, job }, scratch) {
  const env = environment(scratch);
  fs.mkdirSync(env.HOME);

  const ours = { name: title, ...job({ folder: path.join(scratch, "repository"), given, env }) };
  const candidates = peersFor(id.split("-")[0], given.peer ?? []).map(({ first, ...peer }) => ({
    ...ours,
    ...peer,
    prepare() {
      ours.prepare?.();
      if (first) runOnce({ name: peer.name, command: first, cwd: ours.cwd }, env);
    },
  }));

  const peers = candidates.filter((peer) => canRun(peer, env));

  const { unit = BARE_NODE, remark } = ours;
  const result = ratios(unit, [ours, ...peers], rounds, env);
  const [ratio, ...others] = result.ratios;
  return [
    title,
    ratio.toFixed(ratio < 5 ? 2 : 1),
    target === undefined ? "" : `${target}${ratio > target ? " (missed)" : ""}`,
    memory ? `${peakMegabytes(ours, env).toFixed(0)} MB` : "",
    [...peers.map(({ name }, index) => `${name} ${others[index].toFixed(1)}`), ...(remark ? [remark()] : [])].join(
      ", ",
    ),
    `${unit.name}, ${result.unitMs.toFixed(0)} ms`,
  ];
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}\n`);
console.log("| Work | Times the unit | Target | Peak memory | Peers and remarks | Unit |");
console.log("| --- | --- | --- | --- | --- | --- |");

for (const scenario of chosen) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-bench-")));

  try {
    console.log(`| ${measure(scenario, scratch).join(" | ")} |`);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
