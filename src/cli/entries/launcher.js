// Starts the harness: node .harness/cli <command>. Run it with --help for the commands.
//
// A file with no extension follows the "type" of the host's package.json, so this one uses neither require nor import.
const commandLine = process.argv.slice(2);

/** Exit 2 blocks a tool call, as it should. From a stop hook it would keep the agent going without end. */
function giveUp(message) {
  console.error(message);
  process.exit(commandLine[0] === "hook" && commandLine[2] !== "pre-tool" ? 1 : 2);
}

if (!process.getBuiltinModule) giveUp(`The harness needs Node 20.19 or later, and this is ${process.version}.`);

const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");
const vm = process.getBuiltinModule("node:vm");

const home = path.dirname(path.resolve(process.argv[1]));
const loaded = new Map();

/** A code cache holds only the functions that ran, so each job that must be quick has a cache of its own. */
function jobOf([command, second, third]) {
  if (command === "hook" && /^[a-z-]+$/.test(third ?? "")) return third;
  return command === "check" ? (second === "--staged" ? "staged" : "check") : "other";
}

/** A bundle that another one asks for is loaded when one of its exports is first used. */
function requireFromBundle(id) {
  if (!id.startsWith("harness:")) return process.getBuiltinModule(id);

  const name = id.slice("harness:".length);
  // For import(), the bundler makes an object that inherits from this one's prototype.
  return new Proxy({}, { get: (_, key) => load(name)[key], getPrototypeOf: () => load(name) });
}

function load(name) {
  if (loaded.has(name)) return loaded.get(name).exports;

  const file = path.join(home, "runtime", name);
  const { size, mtimeMs } = fs.statSync(file);
  // V8 checks only the length of the source against its cache, so the name carries the file's time as well.
  const cacheName = `${name}-${jobOf(commandLine)}-${process.version}-`;
  const cacheFile = path.join(home, "local", "cache", `${cacheName}${size}-${mtimeMs}`);
  const cachedData = fs.existsSync(cacheFile) ? fs.readFileSync(cacheFile) : undefined;
  const source = `(function (module, exports, require) {${fs.readFileSync(file, "utf8")}\n})`;
  const script = new vm.Script(source, { filename: file, cachedData });

  // Saved at exit, so that the cache also holds the functions that were compiled on first use.
  if (!cachedData || script.cachedDataRejected) process.once("exit", () => saveCache(cacheName, cacheFile, script));

  const bundle = { exports: {} };
  loaded.set(name, bundle);
  script.runInThisContext()(bundle, bundle.exports, requireFromBundle);
  return bundle.exports;
}

function saveCache(cacheName, cacheFile, script) {
  try {
    const folder = path.dirname(cacheFile);
    fs.mkdirSync(folder, { recursive: true });

    const outdated = fs.readdirSync(folder).filter((entry) => entry.startsWith(cacheName));
    for (const entry of outdated) fs.rmSync(path.join(folder, entry), { force: true });

    fs.writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${cacheFile}.${process.pid}`, cacheFile);
  } catch {
    // A read-only checkout runs without the cache.
  }
}

let bundle;

try {
  bundle = load(jobOf(commandLine) === "pre-tool" ? "guard" : "main");
} catch (error) {
  const remedy = "Restore it with `git checkout -- .harness/runtime`, or run create-harness --force.";
  giveUp(`The harness runtime is damaged: ${error.message}\n${remedy}`);
}

bundle.run(commandLine, path.dirname(home));
