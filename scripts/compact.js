import { readFile } from "node:fs/promises";
import path from "node:path";
import { transform } from "esbuild";

/** The comment that esbuild puts before the code of each input file. */
const BEFORE_EACH_FILE = /^(?=\/\/ (?:src\/|node:|node_modules\/|package\.json)\S*$)/m;

const OPTIONS = { legalComments: "none", target: "node20.19" };

/** Library files that our code does not call into. The others keep their names, so that our code still reads well. */
const LIBRARY_INSIDES = /node_modules[/\\](yaml|unbash|zod[/\\]v4[/\\]core)[/\\].*\.js$/;
const CALLED_BY_US = /[/\\](api|public-api|identity|parser|registries)\.js$/;

/** An esbuild plugin. The bundler keeps each top-level name that it is given, so these are shortened before it. */
export const shortLibraryNames = {
  name: "short-library-names",
  setup(builder) {
    builder.onLoad({ filter: LIBRARY_INSIDES }, async ({ path: file }) => {
      if (CALLED_BY_US.test(file)) return undefined;

      const { code } = await transform(await readFile(file, "utf8"), { minifyIdentifiers: true, format: "esm" });
      return { contents: code };
    });
  },
};

/** An esbuild plugin. Left alone, the bundler makes a fresh copy of node:path for each file that imports it. */
export const onePathModule = {
  name: "one-path-module",
  setup(builder) {
    builder.onResolve({ filter: /^node:path$/ }, ({ importer, namespace }) =>
      namespace === "file" && !path.relative(builder.initialOptions.absWorkingDir, importer).includes("node_modules")
        ? { path: "paths", namespace: "node" }
        : undefined,
    );
    builder.onLoad({ filter: /^paths$/, namespace: "node" }, () => ({
      contents:
        'const nodePath = require("node:path"); export default nodePath; export const { posix, resolve } = nodePath;',
    }));
  },
};

/**
 * A bundle small enough to commit. Our own code keeps its names and its layout, so that it can be read. Libraries,
 * which would otherwise be half of an install, are minified, in lines short enough to diff.
 */
export async function compact(bundle) {
  const parts = bundle.split(BEFORE_EACH_FILE).map(async (part, index, all) => {
    const library = libraryOf(part);
    if (library === undefined) return restyle(withoutNoise(part));

    const code = await minified(part);
    return (library === libraryOf(all[index - 1] ?? "") ? "" : `\n// ${library}\n`) + withoutNoise(code);
  });
  return escapeNonAscii((await Promise.all(parts)).join(""));
}

/** A template literal can end a line in a space that means something, and an editor or a hook would trim it. */
async function minified(source, templates = true) {
  const supported = { "template-literal": templates };
  const { code } = await transform(source, { ...OPTIONS, minify: true, lineLimit: 200, supported });
  return templates && code.includes(" \n") ? minified(source, false) : code;
}

function libraryOf(part) {
  return /^\/\/ (node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(part)?.[1];
}

/** Takes out what the bundler added and nothing needs. */
function withoutNoise(code) {
  return code
    .replace(/^ +"use strict";\n/gm, "")
    .replaceAll("/* @__PURE__ */ ", "")
    .replace(/(__esm\(\{\s*)"(?:src|node_modules)\/[^"]+"\(\)/g, "$1init()")
    .replace(/\(0, (import_\w+\.\w+)\)/g, "$1")
    .replace(/\bimport_node_(?=[a-z_]+\d*\b)/g, "$$");
}

/** A terser house style. Each is plain text replacement, so it is taken only where it leaves the program the same. */
const RESTYLINGS = [
  // The bundler drops most comments, and the few that it keeps make little sense without them.
  (code) => code.replace(/^ +(?:\/\*\*[\s\S]*?\*\/|\/\/ .*)\n/gm, ""),
  (code) => code.replace(/^(?: {2})+/gm, (indent) => "\t".repeat(indent.length / 2)),
  (code) => code.replace(/;\n(?!\s*[([`])/g, "\n").replace(/\((\w+)\) =>/g, "$1 =>"),
  (code) => code.replace(/\(\n\t+((?:.+,\n\t+){0,3}.+)\n\t*\)/g, onOneLine),
];

function onOneLine(call, args) {
  return call.length > 140 ? call : `(${args.replace(/\n\t+/g, " ")})`;
}

async function restyle(original) {
  const program = (code) =>
    transform(code, { ...OPTIONS, minifyWhitespace: true }).then((result) => result.code, String);
  const meaning = await program(original);

  let code = original;
  for (const restyling of RESTYLINGS) {
    if ((await program(restyling(code))) === meaning) code = restyling(code);
  }
  return code;
}

/** V8 reads ASCII source faster, and holds it in half the memory. esbuild leaves regular expressions unescaped. */
export function escapeNonAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
