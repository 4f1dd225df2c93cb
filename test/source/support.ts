import { configWith } from "../../src/project/config/index.ts";
import { runGates } from "../../src/runtime/gates/index.ts";
import { importsOf } from "../../src/runtime/source/imports/index.ts";
import { createRepository } from "../support/repository.ts";

/** Each import of `path` as "specifier -> files", resolved among `files`. An object is a JSON file. */
export function edges(path, files) {
  const paths = new Set(Object.keys(files));
  const read = (file) => (typeof files[file] === "object" ? JSON.stringify(files[file]) : files[file]);
  const tree = { allPaths: () => paths, read };

  return importsOf({ path, text: files[path] }).map((imported) => {
    const { files: targets, missing } = imported.resolve(tree);
    return `${imported.specifier} -> ${missing === undefined ? targets.join(" ") || "external" : "missing"}`;
  });
}

export function empty(paths) {
  return Object.fromEntries(paths.split(/\s+/).map((path) => [path, ""]));
}

export async function report(gate, repository, config = {}) {
  const project = { root: repository.root, config: configWith(config) };
  return (await runGates(project, { gates: [gate], scope: { kind: "tree" } })).gates[0];
}

/** A gate's findings in a new repository, as "rule file:line". */
export async function findings(gate, files, config) {
  const result = await report(gate, createRepository(files), config);
  if (result.status !== (result.findings.length > 0 ? "fail" : "pass"))
    throw new Error(`${result.status}: ${result.reason}`);

  return result.findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
}
