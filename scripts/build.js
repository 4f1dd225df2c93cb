// Builds dist/: the package's command, and the bundles that an install vendors into a repository.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { withLazyConstants } from "./lazy-constants.js";
import { licenceNotices } from "./licences.js";
import { escapeNonAscii, minifyLibraries } from "./minify.js";
import { preparedAssets } from "./prepare-assets.js";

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
  // Commander's ES module only wraps its CommonJS one, and would load that as the bundle starts.
  alias: { yaml: "./node_modules/yaml/browser/index.js", commander: "./node_modules/commander/index.js" },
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

const guardFromLauncher = fromLauncher("guard", /(runtime|\.\.)\/guard\/index\.ts$|^unbash$/);
const sharedFromLauncher = fromLauncher("shared", /\/secrets\/index\.ts$|\/ecosystem\/globs\.ts$|^jsonc-parser$/);
const yamlFromLauncher = fromLauncher("yaml", /^yaml$/);
const mcpFromLauncher = fromLauncher("mcp", /\/entries\/mcp\.ts$/);

/** Large, and needed by few runs of the package's command, so each is a bundle of its own. */
const SELDOM_USED = {
  prompts: "@clack/prompts",
  execa: "execa",
  "fs-extra": "fs-extra",
  handlebars: "handlebars",
  toml: "@decimalturn/toml-patch",
  "package-manager": "detect-package-manager",
};
const seldomUsed = Object.entries(SELDOM_USED);
const seldomFromLauncher = seldomUsed.map(([name, library]) => fromLauncher(name, new RegExp(`^${library}$`)));

/** For each file with `import fs from "node:fs"`, esbuild would copy all of that module's exports one by one. */
function withPlainBuiltins(code) {
  return code.replace(/__toESM\((require\("node:[\w/]+"\)), 1\)/g, "{ __proto__: $1, default: $1 }");
}

function forReview(code) {
  return minifyLibraries(withLazyConstants(code));
}

/** For what stays in the package, where nobody reviews it, and shorter code starts sooner. */
async function minified(code) {
  return (await transform(code, { minify: true, format: "cjs", target: common.target })).code;
}

const header = `// create-harness ${version}. Generated: the next upgrade replaces this file. MIT licence.\n`;

async function bundle(name, plugins = [], { finish = forReview, ...extra } = {}) {
  const entryPoints = extra.stdin ? undefined : [`src/cli/entries/${name}.ts`];
  // The loader gives a bundle `require` and no `import()`.
  const options = { format: "cjs", supported: { "dynamic-import": false }, write: false, plugins, ...extra };
  const result = await build({ ...common, ...options, entryPoints });

  const code = await finish(withPlainBuiltins(result.outputFiles[0].text));
  const notices = licenceNotices(root, result.metafile).replace(/^/gm, "// ").replace(/ +$/gm, "");
  writeFileSync(path.join(dist, "runtime", name), escapeNonAscii(`${header}${code}\n${notices}\n`));
}

/** With nothing to import or export, the output runs both as an ES module and as CommonJS. */
async function launcher() {
  const result = await build({ ...common, entryPoints: ["src/cli/entries/launcher.ts"], format: "esm", write: false });
  const usage = "// Starts the harness: node .harness/cli <command>. Run it with --help for the commands.\n";
  writeFileSync(path.join(dist, "runtime", "cli"), `${header}${usage}\n${result.outputFiles[0].text}`);
}

/** CommonJS, because starting Node's ES module loader would cost more than the rest of a short command. */
async function command() {
  const outfile = path.join(dist, "create-harness.js");
  await build({ ...common, entryPoints: ["src/cli/entries/bin.ts"], format: "cjs", outfile });

  chmodSync(outfile, 0o755);
  writeFileSync(path.join(dist, "package.json"), '{ "type": "commonjs" }\n');
}

const prepared = await preparedAssets(root);

rmSync(dist, { recursive: true, force: true });
mkdirSync(path.join(dist, "runtime"), { recursive: true });

await Promise.all([
  launcher(),
  command(),
  bundle("guard", [sharedFromLauncher, yamlFromLauncher, fromLauncher("shared", /^\.\/checkpoint\.ts$/)]),
  bundle("lite", [guardFromLauncher, sharedFromLauncher, yamlFromLauncher]),
  bundle("pro", [guardFromLauncher, sharedFromLauncher, yamlFromLauncher, mcpFromLauncher]),
  bundle("shared"),
  bundle("yaml"),
  bundle("mcp", [sharedFromLauncher, yamlFromLauncher]),
  bundle("post-tool", [guardFromLauncher, sharedFromLauncher, fromLauncher("main", /^\.\/(pro|file-check)\.ts$/)]),
  ...seldomUsed.map(([name, library]) =>
    bundle(name, [], {
      finish: minified,
      stdin: { contents: `module.exports = require("${library}");`, resolveDir: root },
    }),
  ),
  ...["package", "install"].map((name) =>
    bundle(name, [prepared, guardFromLauncher, mcpFromLauncher, ...seldomFromLauncher], {
      finish: (code) => minified(withLazyConstants(code)),
      external: ["node-sqlite3-wasm"],
      define: { "import.meta.dirname": "__dirname" },
    }),
  ),
]);
