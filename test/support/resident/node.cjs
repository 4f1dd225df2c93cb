// A Node that runs one script after another, each as `node <script> <args>` would. Each run evaluates the script and
// its bundles anew, so no module state is kept. What is saved is Node's start and the compiling of the bundles.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");

const HOME_FOLDER = process.cwd();
const LISTENED_FOR = ["exit", "SIGINT", "SIGTERM", "SIGHUP"];
const { Script } = vm;
const compiled = new Map();

vm.Script = function compileOnce(source, { filename }) {
  if (!compiled.has(source)) compiled.set(source, new Script(source, { filename }));
  return compiled.get(source);
};

function start({ file, args, cwd, env }) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, file, ...args];

  const script = vm.compileFunction(fs.readFileSync(file, "utf8"), ["require", "__dirname"], { filename: file });
  script(createRequire(file), path.dirname(file));
}

function finish() {
  const status = process.exitCode ?? 0;

  process.emit("exit", status);
  process.exitCode = undefined;
  for (const event of LISTENED_FOR) process.removeAllListeners(event);
  process.stdout.removeAllListeners("error");
  // Windows cannot delete a folder that a process is in.
  process.chdir(HOME_FOLDER);

  process.channel.ref();
  process.send({ status });
}

process.on("message", (request) => {
  // A run is over when a Node of its own would end: when it has nothing left to wait for.
  process.channel.unref();
  process.once("beforeExit", finish);
  start(request);
});
