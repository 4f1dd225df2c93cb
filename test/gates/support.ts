import fs from "node:fs";
import path from "node:path";
import { vi } from "vitest";
import { configWith } from "../../src/project/config/index.ts";
import { recordBaseline, runGates } from "../../src/runtime/gates/index.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";

export const STAGED = { kind: "staged" };
export const TREE = { kind: "tree" };
export const since = (ref) => ({ kind: "since", ref });

/** A folder whose one gate is run in this process. */
export function gated(folder, gate, fields = {}) {
  const project = { root: folder.root, config: configWith({ gates: { [gate]: "block" }, ...fields }) };

  return {
    ...folder,
    project,
    check: async (scope = TREE, all = false) => (await runGates(project, { scope, all })).gates[0],
    async accept() {
      const { text } = await recordBaseline(project, [gate], undefined);
      folder.write({ ".harness/baseline.json": text });
      return text;
    },
  };
}

export function gatedRepository(gate, files = {}, fields = {}) {
  return gated(createRepository(files), gate, fields);
}

/** Where the findings that count are. */
export function places(report) {
  return report.findings.filter(({ baselined }) => !baselined).map(({ file, line }) => `${file}:${line}`);
}

/** Makes git and these stand-ins the only programs on PATH. Each is the body of a Node script. */
export function standIns(scripts = {}) {
  const bin = openFolder(temporaryFolder());
  const git = process.env.PATH.split(path.delimiter).find((folder) => fs.existsSync(path.join(folder, "git")));
  fs.symlinkSync(path.join(git, "git"), bin.at("git"));

  for (const [name, script] of Object.entries(scripts)) {
    const logged = `require("fs").appendFileSync(__dirname + "/calls", process.argv.slice(2).join(" ") + "\\n");`;
    fs.writeFileSync(bin.at(name), `#!${process.execPath}\n${logged}\n${script}`, { mode: 0o755 });
  }

  vi.stubEnv("PATH", bin.root);
  return { calls: () => (bin.exists("calls") ? bin.read("calls").trimEnd().split("\n") : []) };
}

/** A stand-in's script that prints these documents and exits. */
export function prints(documents, status = 0, indent = 0) {
  const lines = documents.map((each) => (typeof each === "string" ? each : JSON.stringify(each, null, indent)));
  return `console.log(${JSON.stringify(lines.join("\n"))}); process.exitCode = ${status};`;
}
