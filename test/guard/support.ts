import fs from "node:fs";
import path from "node:path";
import { openAssets } from "../../src/installer/assets.ts";
import { planPolicy } from "../../src/installer/plan/policy.ts";
import { configWith } from "../../src/project/config/index.ts";
import { judge, loadPolicy } from "../../src/runtime/guard/index.ts";
import { createRepository } from "../support/repository.ts";

export function planInput(fields = {}, teamFiles = {}) {
  return { config: configWith(fields), assets: openAssets(), readTeamFile: (file) => teamFiles[file] };
}

/** The policy.json that an install writes. */
export function policyDocument(fields = {}, teamFiles = {}) {
  const [{ entries }] = planPolicy(planInput(fields, teamFiles));
  const document = {};
  for (const { at, value } of entries) {
    const [key, inner] = at;
    document[key] = inner === undefined ? value : { ...document[key], [inner]: value };
  }
  return document;
}

/** A real repository at ~/code/demo, on a feature branch. The commands given to it are only ever judged. */
export function guarded({ preset = "standard", team = {}, files = {} } = {}) {
  const repository = createRepository(
    {
      ".gitignore": ".env\n",
      "packages/api/index.js": "",
      "packages/web/index.js": "",
      ".harness/policy.json": { ...policyDocument({ preset }), ...team },
      ...files,
    },
    { name: "home/me/code/demo" },
  );
  repository.git("switch", "--quiet", "-c", "feature/work");

  const { root } = repository;
  const context = { root, home: path.resolve(root, "..", ".."), tmp: path.resolve(root, "../../../../tmp") };
  const policy = loadPolicy(root);
  const act = (action) => judge({ cwd: root, ...action }, { ...context, policy });

  return { repository, context, act, shell: (command, more = {}) => act({ kind: "shell", command, ...more }) };
}

export function readCases(file) {
  const text = fs.readFileSync(path.join(import.meta.dirname, "cases", file), "utf8");
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
