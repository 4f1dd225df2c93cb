import type { Script } from "node:vm";

/** What every bundle that can be started exports. `root` is the folder that the launcher serves. */
export type BundleRun = (args: readonly string[], root: string) => void | Promise<void>;

export interface LoaderOptions {
  /** The folder that holds the bundles. */
  bundles: string;
  /** The folder for V8's code caches. */
  caches: string;
  /** The first run makes only the folder. Under npx it is often the last, and a cache would be time lost. */
  cachesFromSecondRun?: boolean;
  /** A .gitignore to write along with the caches, which hides all that is in its folder. */
  ignoreFile?: string;
  args: readonly string[];
  /** Loads what is not a bundle. By default that can only be one of Node's own modules. */
  require?(id: string): unknown;
}

type Exports = Record<string | symbol, unknown> & { run: BundleRun; warmUp?(): void };

const HOOKS = ["pre-tool", "post-tool", "stop", "session-start", "status-line"];

/** A code cache holds only the functions that ran, so each job that must be quick has a cache of its own. */
export function jobOf(args: readonly string[]): string {
  const [command, second, third = ""] = args;
  if (command === "hook" && HOOKS.includes(third)) return third;
  if (args.includes("--yes") || args.includes("-y")) return "install";
  return command === "check" ? (second === "--staged" ? "staged" : "check") : "other";
}

/**
 * Loads CommonJS bundles by name. The launcher has no extension and so follows the "type" of the host's package.json,
 * which is why this uses neither require nor import.
 */
export function createLoader(options: LoaderOptions): (name: string) => Exports {
  const fs = process.getBuiltinModule("node:fs");
  const path = process.getBuiltinModule("node:path");
  const vm = process.getBuiltinModule("node:vm");
  const loaded = new Map<string, { exports: Exports }>();
  const job = jobOf(options.args);
  const isTooSoon = options.cachesFromSecondRun && !fs.existsSync(options.caches);

  function requireFromBundle(id: string): unknown {
    if (id.startsWith("harness:")) return load(id.slice("harness:".length));
    return process.getBuiltinModule(id) ?? options.require?.(id);
  }

  function load(name: string): Exports {
    const known = loaded.get(name);
    if (known) return known.exports;

    const file = path.join(options.bundles, name);
    const { size, mtimeMs } = fs.statSync(file);
    const cacheName = `${name}-${job}-${process.version}-`;
    // V8 checks only the length of the source against its cache, so the name carries the file's time as well.
    const cacheFile = path.join(options.caches, `${cacheName}${size}-${mtimeMs}`);

    const cachedData = readCache(cacheFile);
    // The build escapes all but ASCII, so there is nothing to decode.
    const source = `(function (module, exports, require, __dirname) {${fs.readFileSync(file, "latin1")}\n})`;
    const script = new vm.Script(source, { filename: file, cachedData });
    const bundle = { exports: {} as Exports };

    // Saved at exit, so that the cache also holds the functions that were compiled on first use.
    if (!cachedData || script.cachedDataRejected) {
      process.once("exit", () => saveCache(cacheName, cacheFile, script, bundle.exports));
    }

    loaded.set(name, bundle);
    script.runInThisContext()(bundle, bundle.exports, requireFromBundle, options.bundles);
    return bundle.exports;
  }

  /** Hooks run side by side, so another one may be replacing the file just now. */
  function readCache(cacheFile: string): Buffer | undefined {
    try {
      return fs.readFileSync(cacheFile);
    } catch {
      return undefined;
    }
  }

  function saveCache(cacheName: string, cacheFile: string, script: Script, { warmUp }: Exports): void {
    try {
      fs.mkdirSync(options.caches, { recursive: true });
      if (options.ignoreFile && !fs.existsSync(options.ignoreFile)) fs.writeFileSync(options.ignoreFile, "*\n");
      if (isTooSoon) return;

      const outdated = fs.readdirSync(options.caches).filter((entry) => entry.startsWith(cacheName));
      for (const entry of outdated) fs.rmSync(path.join(options.caches, entry), { force: true });

      warmUp?.();
      fs.writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      fs.renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    } catch {
      // A read-only folder runs without the cache.
    }
  }

  return load;
}

/** Exit 2 blocks a tool call, as it should. From a stop hook it would keep the agent going without end. */
export function giveUp(args: readonly string[], message: string): never {
  console.error(message);
  process.exit(args[0] === "hook" && jobOf(args) !== "pre-tool" ? 1 : 2);
}

export function requireModernNode(args: readonly string[]): void {
  if (!process.getBuiltinModule) giveUp(args, `The harness needs Node 20.19 or later, and this is ${process.version}.`);
}
