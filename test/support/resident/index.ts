import fs from "node:fs";
import path from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { once } from "../../../src/project/memo.ts";
import { lastingFolder } from "../folders.ts";

const relay = once(() => {
  const folder = lastingFolder();
  const streams = ["stdout", "stderr"].map((name) => path.join(folder, name));
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2 } = new MessageChannel();

  const options = { workerData: { port: port2, answered, streams }, transferList: [port2], execArgv: [] };
  new Worker(path.join(import.meta.dirname, "relay.js"), options).unref();
  return { port: port1, answered, streams };
});

/** As `spawnSync` of `node <file> <args>` with no input, in a Node that has the product compiled already. */
export function runInResident(file, args, { cwd, env }) {
  const { port, answered, streams } = relay();
  const defined = Object.entries(env).filter(([, value]) => value !== undefined);

  for (const stream of streams) fs.writeFileSync(stream, "");
  Atomics.store(answered, 0, 0);
  port.postMessage({ file, args, cwd, env: Object.fromEntries(defined) });
  Atomics.wait(answered, 0, 0);

  const { status, error } = receiveMessageOnPort(port).message;
  if (error) throw error;

  const [stdout, stderr] = streams.map((stream) => fs.readFileSync(stream, "utf8"));
  return { status, stdout, stderr };
}
