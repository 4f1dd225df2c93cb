// Builds dist/: the package's command, and the bundles that an install vendors into a repository.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { compact } from "./compact.js";
import { licenceNotices } from "./licences.js";

const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "..");
const dist = path.join(root, "dist");
const { version } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));

const common = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
  // Paths appear in the output as comments, and must not depend on where node_modules really is.
  preserveSymlinks: true,
  // ES module builds can be tree-shaken, and jsonc-parser's UMD build cannot be bundled at all.
  mainFields: ["module", "main"],
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
};

/** Some code is vendored once, as a bundle of its own. Other bundles ask the launcher for it. */
function fromLauncher(name, filter) {
  return {
    name: `${name}-from-launcher`,
    setup(builder) {
      builder.onResolve({ filter }, () => ({ path: `harness:${name}`, external: true }));
    },
  };
}

const guardFromLauncher = fromLauncher("guard", /(runtime|\.\.)\/guard\/index\.ts$/);
const sharedFromLauncher = fromLauncher("shared", /\/secrets\/index\.ts$|^jsonc-parser$/);
const mcpFromLauncher = fromLauncher("mcp", /\/entries\/mcp\.ts$/);

async function vendored(name, entry, plugins = []) {
  // The launcher gives a bundle `require` and no `import()`.
  const options = { format: "cjs", supported: { "dynamic-import": false }, write: false };
  const result = await build({ ...common, ...options, entryPoints: [entry], plugins });
  const code = await compact(result.outputFiles[0].text);
  const header = `// create-harness ${version}. Generated: the next upgrade replaces this file. MIT licence.\n`;
  const notices = licenceNotices(root, result.metafile).replace(/^/gm, "// ").replace(/ +$/gm, "");

  writeFileSync(path.join(dist, "runtime", name), `${header}${code}\n${notices}\n`);
}

function launcher() {
  const source = readFileSync(path.join(root, "src", "cli", "entries", "launcher.js"), "utf8");
  writeFileSync(path.join(dist, "runtime", "cli"), `// create-harness ${version}. Generated. MIT licence.\n${source}`);
}

async function packageCommand() {
  const result = await build({
    ...common,
    entryPoints: { "create-harness": "src/cli/entries/package.ts" },
    outdir: dist,
    format: "esm",
    splitting: true,
    external: ["node-sqlite3-wasm"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });

  writeFileSync(path.join(dist, "THIRD_PARTY_NOTICES.txt"), `${licenceNotices(root, result.metafile)}\n`);
  chmodSync(path.join(dist, "create-harness.js"), 0o755);
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(path.join(dist, "runtime"), { recursive: true });

launcher();
await Promise.all([
  packageCommand(),
  vendored("guard", "src/cli/entries/guard.ts", [sharedFromLauncher]),
  vendored("lite", "src/cli/entries/lite.ts", [guardFromLauncher, sharedFromLauncher]),
  vendored("pro", "src/cli/entries/pro.ts", [guardFromLauncher, sharedFromLauncher, mcpFromLauncher]),
  vendored("shared", "src/cli/entries/shared.ts"),
  vendored("mcp", "src/cli/entries/mcp.ts"),
]);
