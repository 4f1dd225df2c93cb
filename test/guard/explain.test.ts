import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RULES } from "../../src/runtime/guard/index.ts";
import { createRepository, PACKAGE_ROOT } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { policyDocument } from "./support.ts";

const POLICY = ".harness/policy.json";

const installed = builtOnce((...flags) => {
  const repository = createRepository({ "src/index.js": "" });
  repository.install(...flags);
  return repository;
});

test("explain shows the verdict, the rule and the safe way, from any folder", () => {
  const repository = installed();
  const denied = repository.cli(["explain", "git reset --hard"]);

  expect(denied.status).toBe(0);
  expect(denied.stdout).toMatch(/^deny: rule discard-work \(preset standard\)\nBlocked: `git reset` .*git stash push/);
  expect(repository.cli(["explain", "git status"]).stdout).toBe("allow: no rule applies (preset standard)\n");
  expect(repository.cli(["explain", "--as", "read", "../.env", "--json"], { cwd: "src" }).json()).toMatchObject({
    decision: "deny",
    rule: "read-secret",
  });
});

test("a team's rules take effect at once, and outlive a change of preset and --force", () => {
  const repository = installed();
  const ruleFor = (command) => repository.cli(["explain", command, "--json"]).json().rule;
  repository.write({ [POLICY]: { ...JSON.parse(repository.read(POLICY)), deny: ["make deploy"] } });
  expect(ruleFor("make deploy")).toBe("team:make deploy");

  repository.install("--preset", "strict");
  repository.install("--force");
  expect([ruleFor("make deploy"), ruleFor("sudo ls")]).toEqual(["team:make deploy", "sudo"]);
});

test("a broken policy is reported with its line", () => {
  const repository = installed();
  repository.write({ [POLICY]: '{\n"version": 1,\n"rules": []\n}' });

  const { status, stderr } = repository.cli(["explain", "ls"]);
  expect(status).toBe(2);
  expect(stderr).toContain(`${POLICY}:3: rules must be an object`);
});

test("the table in the docs has every rule, with each preset's decision", () => {
  const page = fs.readFileSync(path.join(PACKAGE_ROOT, "docs", "guard.md"), "utf8");
  const presets = ["strict", "standard", "permissive"].map((preset) => policyDocument({ preset }).rules);

  const rows = [...page.matchAll(/^\| `([\w-]+)` +\| (\w+) +\| (\w+) +\| (\w+) +\|/gm)].map((row) => row.slice(1));
  expect(rows.sort()).toEqual(RULES.map(({ id }) => [id, ...presets.map((rules) => rules[id])]).sort());
});
