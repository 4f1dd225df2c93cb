// The thread that talks to the resident Node, while the test's own thread is blocked as it is in spawnSync.
import { fork } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { workerData } from "node:worker_threads";

/** Commands are too short to repay V8's optimiser and its threads. Without them an install takes 30% less CPU time. */
const V8_FLAGS = ["--no-opt", "--single-threaded-gc"];

const { port, answered, streams } = workerData;
let resident;

function answer(result) {
  port.postMessage(result);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

function startResident(env) {
  const files = streams.map((file) => fs.openSync(file, "a"));
  const stdio = ["ignore", ...files, "ipc"];
  const child = fork(new URL("node.cjs", import.meta.url), { cwd: os.tmpdir(), env, execArgv: V8_FLAGS, stdio });
  for (const file of files) fs.closeSync(file);

  child.on("message", answer);
  child.on("error", (error) => answer({ error }));
  // A script that exits, crashes or is killed takes the resident with it, and the next run starts another.
  child.on("exit", (status) => {
    resident = undefined;
    answer({ status });
  });
  return child;
}

port.on("message", (request) => {
  resident ??= startResident(request.env);
  resident.send(request);
});
