// Runs inside the network namespace: serves the scripted model on loopback, and runs one command against it.
// Reads { port, turns, command, cwd, env, timeoutMs } on stdin, and prints { status, output, requests }.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import os from "node:os";
import { json, text } from "node:stream/consumers";
import { APIS, asEventStream } from "./wire.js";

const { port, turns, command, cwd, env, timeoutMs } = await json(process.stdin);
const requests = [];

async function answer(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const body = await text(request);
  const api = Object.entries(APIS).find(([ending]) => pathname.endsWith(ending))?.[1];
  if (!api) return response.writeHead(404, { "content-type": "application/json" }).end("{}");

  // A request that offers no tools is a client's side job, such as naming the session.
  const isTurn = JSON.parse(body).tools?.length > 0;
  const turn = (isTurn && turns[requests.length]) || { say: "Done." };
  if (isTurn) requests.push(body);

  response.writeHead(200, { "content-type": "text/event-stream" }).end(asEventStream(api(turn, requests.length)));
}

execFileSync("ip", ["link", "set", "lo", "up"]);
if (Object.keys(os.networkInterfaces()).some((name) => name !== "lo")) throw new Error("the network is not isolated");

const server = http.createServer(answer).listen(port, "127.0.0.1");
await once(server, "listening");

const [program, ...args] = command;
const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
let output = "";
for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (chunk) => (output += chunk));

function killGroup() {
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // Nothing of it is left.
  }
}

setTimeout(killGroup, timeoutMs);
const [status] = await once(child, "exit");
killGroup();
await Promise.race([once(child, "close"), new Promise((resolve) => setTimeout(resolve, 200))]);

process.stdout.write(JSON.stringify({ status, output, requests }), () => process.exit(0));
