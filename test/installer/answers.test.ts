import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { VERSION } from "../../src/project/version.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const PACKAGE = { "package.json": { name: "shop", scripts: { test: "node --test" }, dependencies: { next: "15" } } };
const CONFIG = ".harness/config.yaml";

const installed = builtOnce(() => {
  const repository = createRepository(PACKAGE);
  repository.install();
  return repository;
});

/** The rendered tree, with lists in JSON files sorted: the order of entries depends on when each was added. */
function rendered(repository) {
  const skip = /^\.git\/config|installed-profiles|\.harness\/local$|config\.yaml|^docs|^ARCHITECTURE/;
  const sorted = (_, value) => (Array.isArray(value) ? value.map((item) => JSON.stringify(item)).sort() : value);
  const files = Object.entries(snapshot(repository.root, { skip }));
  return Object.fromEntries(
    files.map(([file, text]) => [file, file.endsWith(".json") ? JSON.parse(text, sorted) : text]),
  );
}

describe("changing an answer adds and removes exactly what follows from it", () => {
  test.each([
    ["--preset strict", "--preset standard"],
    ["--track pro", "--track lite"],
    ["--agents codex,gemini,copilot,opencode,pi,dsh,cursor", "--agents claude"],
    ["--pair-mode on", "--pair-mode off"],
    ["--stack django", "--stack auto"],
    ["--no-hooks --ci gitlab", "--hooks --ci github"],
    ["--no-ci --gates +complexity,-deps", "--ci github --gates -complexity,+deps"],
    ["--level 1", "--level 4"],
  ])("%s, and back", (there, back) => {
    const [changed, direct] = [installed(), createRepository(PACKAGE)];
    const original = { tree: rendered(changed), config: parse(changed.read(CONFIG)) };

    changed.install(...there.split(" "));
    direct.install(...there.split(" "));
    expect(rendered(changed)).not.toEqual(original.tree);
    expect(rendered(changed)).toEqual(rendered(direct));
    expect(parse(changed.read(CONFIG))).toEqual(parse(direct.read(CONFIG)));

    changed.install(...back.split(" "));
    expect({ tree: rendered(changed), config: parse(changed.read(CONFIG)) }).toEqual(original);
  });

  test("in the config, as by flag, and a flag keeps the config's comments", () => {
    const repository = installed();
    repository.write({
      [CONFIG]: repository.read(CONFIG).replace("preset: standard", "preset: Strict # agreed").replaceAll("\n", "\r\n"),
    });

    expect(repository.harness(["--check"]).status).toBe(1);
    repository.install();
    expect(JSON.parse(repository.read(".harness/policy.json")).preset).toBe("strict");

    repository.install("--preset", "permissive");
    expect(repository.read(CONFIG)).toContain("preset: permissive # agreed\r\n");
  });
});

test("a rule, skill or subagent that the user adds under .agents/ reaches the clients, and leaves them with it", () => {
  const repository = createRepository(PACKAGE);
  repository.install("--agents", "claude,cursor");
  const sources = {
    ".agents/rules/api.md": "---\ndescription: API\nglobs: src/api/**\n---\n\nVersion every route.\n",
    ".agents/skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Deploy\n---\n\nRun scripts/go.js.\n",
    ".agents/skills/deploy/logo.png": Buffer.from([0x89, 0, 0xff, 13, 10]),
    ".agents/skills/deploy/go.bat": "@echo off\r\n",
    ".agents/subagents/dba.md": "---\nname: dba\ndescription: Reviews SQL\n---\n\nRead only.\n",
  };
  const copies = [
    ".claude/rules/api.md",
    ".cursor/rules/api.mdc",
    ".claude/skills/deploy/logo.png",
    ".claude/agents/dba.md",
  ];

  repository.write(sources);
  expect(repository.harness(["--check"])).toMatchObject({ status: 1, stdout: expect.stringContaining(copies[0]) });
  repository.install();
  expect(copies.filter(repository.exists)).toEqual(copies);
  expect(repository.read(".claude/skills/deploy/go.bat")).toBe("@echo off\r\n");

  for (const file of Object.keys(sources)) repository.remove(file);
  repository.install();
  expect(copies.filter(repository.exists)).toEqual([]);
});

test("a team's preset from outside the repository is copied in, so that a re-run needs no flag", () => {
  const elsewhere = openFolder(temporaryFolder());
  elsewhere.write({ "team.yaml": "version: 1\nextends: strict\n" });
  const repository = createRepository(PACKAGE);

  repository.install("--preset", elsewhere.at("team.yaml"));
  elsewhere.remove("team.yaml");

  expect(parse(repository.read(CONFIG)).preset).toBe(".harness/team/team.yaml");
  expect(repository.harness(["--check"]).status).toBe(0);
  expect(repository.cli(["explain", "sudo ls"]).stdout).toMatch(/deny/i);
});

test("a stack in the config that has no profile is named, in case it is misspelt", () => {
  const repository = installed();
  repository.write({ [CONFIG]: repository.read(CONFIG).replace("[nextjs", "[nxtjs") });

  expect(repository.install().stdout).toContain('no stack is called "nxtjs"');
});

test("--command corrects a command, and an empty one is missing", () => {
  const repository = createRepository(PACKAGE);
  repository.install("--command", "lint=make lint A=b:c", "--command", ".:test=");

  expect(parse(repository.read(CONFIG)).workspaces[0].commands).toEqual({ lint: "make lint A=b:c" });
});

test.each([
  ["--track", "lite, pro"],
  ["--agents", "claude, cursor"],
  ["--gates", "secrets, layers"],
  ["--preset", "permissive"],
  ["--stack", "nextjs"],
  ["--level", "1, 2, 3, 4"],
  ["--ci", "github, gitlab"],
  ["--pair-mode", "auto, on, off"],
  ["--version", "stable, experimental"],
])("an unknown value for %s lists the valid ones", (flag, valid) => {
  const repository = createRepository();

  expect(repository.harness(["--yes", flag, "nope"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(valid),
  });
  expect(repository.exists(".harness")).toBe(false);
});

test("--version alone prints ours, and with a channel installs as usual", () => {
  const repository = createRepository();

  expect(repository.harness(["--version"]).stdout).toBe(`${VERSION}\n`);
  repository.install("--version", "experimental", "--framework", "go");
  expect(parse(repository.read(CONFIG)).workspaces[0].stacks).toEqual(["go"]);
});

describe("flags that npm kept for itself", () => {
  test("--dry-run is honoured", () => {
    const repository = createRepository();

    expect(repository.harness([], { env: { npm_config_dry_run: "true", npm_config_yes: "true" } }).status).toBe(0);
    expect(repository.exists(".harness")).toBe(false);
  });

  test("--preset strict stops with the right form, rather than installing into ./strict", () => {
    const repository = createRepository();
    const result = repository.harness(["strict"], { env: { npm_config_preset: "true", npm_config_yes: "true" } });

    expect(result).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("end it with: -- --preset strict --yes"),
    });
    expect(repository.exists("strict")).toBe(false);
  });

  test("--yes is honoured with no terminal, and --force never is", () => {
    const repository = createRepository();
    const env = { npm_config_yes: "true", npm_config_force: "true" };
    repository.harness([], { env });
    repository.remove(".claude/commands/seed.md");

    expect(repository.harness([], { env }).status).toBe(0);
    expect(repository.exists(".claude/commands/seed.md")).toBe(false);
  });
});
