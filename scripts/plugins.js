// Writes the plugin and its marketplaces. They are committed, because a client reads them straight from a clone.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import fs from "fs-extra";

const root = path.resolve(import.meta.dirname, "..");
const outfile = path.join(root, ".cache", "plugins", "index.mjs");

// Node 20 cannot import TypeScript.
await build({
  entryPoints: [path.join(root, "src", "plugins", "index.ts")],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  alias: { "handlebars/runtime": "handlebars/runtime.js" },
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});
const { pluginFiles } = await import(pathToFileURL(outfile));
const files = pluginFiles();

fs.removeSync(path.join(root, "plugins"));
for (const [file, text] of Object.entries(files)) fs.outputFileSync(path.join(root, file), text);
