import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parse, stringify } from "yaml";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";

export const TOKEN = ["ghp", "aZ3kQ9mX7vB2nL5cR8tY1wE4uI6oP0sD9fGh"].join("_");

const CHECK = `const fs = require("node:fs");
const broken = fs.readdirSync("src").filter((name) => fs.readFileSync("src/" + name, "utf8").includes("broken"));
if (broken.length > 0) throw new Error("a test fails in " + broken);
`;

export function finding(title, fields = {}) {
  return {
    title,
    problem: "It recurs.",
    evidence: "Session 1.",
    acceptance: "It stops.",
    duplicateOf: null,
    ...fields,
  };
}

export function fixAnswer(fields = {}) {
  return {
    outcome: "fixed",
    summary: "The tide is rounded now.",
    confidence: 90,
    reason: null,
    options: [],
    ...fields,
  };
}

const installed = builtOnce((client, test) => {
  const repository = createRepository({ "check.js": CHECK, "src/tide.js": "exports.tide = 1;\n" });
  repository.install("--track", "pro", "--agents", client);

  const config = parse(repository.read(".harness/config.yaml"));
  const workspaces = [{ path: ".", stacks: ["node"], commands: { test } }];
  repository.write({ ".harness/config.yaml": stringify({ ...config, workspaces }) });
  repository.commit("Add the harness");
  return repository;
});

/** A Pro install that is pushed to a bare remote, with stand-ins for `programs`. Its test fails on the word "broken". */
export function hostedProject({ client = "claude", programs = ["gh"], issues = [], test = "node check.js" } = {}) {
  const repository = installed(client, test);
  const remote = openFolder(temporaryFolder());
  remote.git("init", "--quiet", "--bare", "--initial-branch=main");
  repository.git("remote", "add", "origin", remote.root);
  repository.git("push", "--quiet", "origin", "main");

  const outside = openFolder(temporaryFolder());
  const known = issues.map((title, index) => ({ number: index + 1, title, body: `About ${title}`, state: "OPEN" }));
  outside.write({ "hub.json": { issues: known, pulls: [] } });
  for (const name of programs) {
    const script = pathToFileURL(path.join(import.meta.dirname, "stand-ins", `${name}.js`));
    outside.write({ [`bin/${name}`]: `#!/usr/bin/env node\nimport(${JSON.stringify(script)});\n` });
    fs.chmodSync(outside.at(`bin/${name}`), 0o755);
  }

  const hub = () => JSON.parse(outside.read("hub.json"));
  return {
    repository,
    remote,
    outside,
    hub,
    worktree: openFolder(`${repository.root}.auto-loop`),
    killAfter: (job) => outside.write({ "hub.json": { ...hub(), killAfter: job } }),
    /** What the only pull request changes, less its task files. */
    changedFiles: () =>
      remote.git("diff", "--name-only", "main", hub().pulls[0].headRefName).match(/^(?!\.harness\/tasks).+/gm),
  };
}

/** The same with a stand-in client that plays `sessions`, and one past session to analyse. */
export function scriptedProject(sessions, options = {}) {
  const project = hostedProject({ ...options, programs: ["gh", "claude"] });
  const { repository, outside } = project;
  const said = { type: "user", cwd: repository.root, message: { content: `The tide is wrong. My token is ${TOKEN}` } };
  outside.write({ "sessions.json": sessions, "calls.json": [], ".claude/projects/a/1.jsonl": JSON.stringify(said) });

  const PATH = `${outside.at("bin")}${path.delimiter}${process.env.PATH}`;
  const env = { PATH, HOME: outside.root, CODEX_HOME: "", STAND_INS: outside.root };
  return {
    ...project,
    env,
    calls: () => JSON.parse(outside.read("calls.json")),
    autoLoop: (...args) => repository.cli(["auto-loop", ...args], { env }),
  };
}
