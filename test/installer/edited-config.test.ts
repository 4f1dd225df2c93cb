import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { installInProcess, previewInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";

const CONFIG = ".harness/config.yaml";
const scripts = { test: "node --test", lint: "eslint ." };

const unedited = builtOnce(async () => {
  const repository = createRepository({
    "package.json": { name: "shop", scripts, devDependencies: { prettier: "3" } },
    "package-lock.json": "{}\n",
    "src/a.js": "",
    ".prettierrc": "{}\n",
  });
  await installInProcess(repository.root);
  return repository;
});

async function installed(...edits) {
  const repository = await unedited();

  for (const [from, to] of edits) {
    expect(repository.read(CONFIG)).toContain(from);
    repository.write({ [CONFIG]: repository.read(CONFIG).replace(from, to) });
  }
  return repository;
}

function switchToPnpm(repository) {
  repository.remove("package-lock.json");
  repository.write({ "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" });
}

describe("--stack on a re-run", () => {
  test("updates what detection wrote, and keeps what the user wrote", async () => {
    const repository = await installed(
      ["test: npm test", "test: make test # needs the database"],
      ["src: source", "src: the shop\n  ops: runbooks"],
      ["setup: [npm ci]", "setup: [npm ci, make db]"],
      ["\nminLevel", "\nconstraints: [Money is in cents.]\nminLevel"],
    );
    switchToPnpm(repository);

    const result = repository.install("--stack", "auto");
    const config = parse(repository.read(CONFIG));

    expect(config.workspaces[0]).toMatchObject({
      packageManager: "pnpm",
      commands: { test: "make test", lint: expect.stringMatching(/^pnpm/) },
    });
    expect(config.layout).toEqual({ src: "the shop", ops: "runbooks" });
    expect(config.constraints).toContain("Money is in cents.");
    expect(config.ciJobs[0].setup.slice(-2)).toEqual([expect.stringMatching(/^pnpm install/), "make db"]);
    expect(repository.read(CONFIG)).toContain("# needs the database");
    expect(result.stdout).toContain("workspaces > . > commands > test");
    expect(repository.install("--json").json()).toMatchObject({
      changes: [],
      notices: [{ message: expect.stringContaining("`make test` stays, but Makefile does not exist") }],
    });
  });

  test("drops a field that is no longer proposed", async () => {
    const repository = await installed();
    expect(parse(repository.read(CONFIG)).checkers).toEqual(["prettier"]);
    repository.remove(".prettierrc");
    repository.write({ "package.json": { name: "shop", scripts } });
    repository.commit("Drop prettier");

    await installInProcess(repository.root, { stack: "auto" });

    expect(parse(repository.read(CONFIG)).checkers).toBeUndefined();
    expect(repository.exists(".prettierignore")).toBe(false);
  });

  test("mends a stack that does not exist, and keeps a workspace that the user added", async () => {
    const repository = await installed([
      "  - path: .\n    stacks: [node]",
      "  - {path: ops, stacks: [go]}\n  - path: .\n    stacks: [nod]",
    ]);

    const { config } = await installInProcess(repository.root, { stack: "auto" });

    expect(config.workspaces).toMatchObject([{ path: "ops" }, { path: ".", stacks: ["node"] }]);
  });
});

test("a flag keeps the comments inside a list, and backs the config up when one must go", async () => {
  const repository = await installed(
    ["[claude]", "\n  - codex\n  # for the trial\n  - claude"],
    ["    commands:", "    # ask first\n    commands:"],
  );

  await installInProcess(repository.root, { command: ["test=make test"] });
  expect(repository.read(CONFIG)).toMatch(/# ask first\n {4}commands:\n {6}test: make test/);
  expect(repository.exists(".harness/local/backups")).toBe(false);

  const { changes } = await previewInProcess(repository.root, { agents: "cursor" });
  expect(changes.find(({ path }) => path === CONFIG).backup).toBe(true);
});

test("unquoted numbers stay as typed, and a folder or client may be spelled another way", async () => {
  const repository = await installed(["- path: .", "- path: ./"], ["[claude]", "[Claude, claude]"]);
  expect((await previewInProcess(repository.root)).changes).toEqual([]);

  repository.write({
    [CONFIG]: repository
      .read(CONFIG)
      .replace("name: shop", "name: 007")
      .replace(/node: ".*"/, "node: 20.10"),
  });
  const { config } = await installInProcess(repository.root);

  expect(config.name).toBe("007");
  expect(repository.read(".github/workflows/harness.yml")).toContain('node-version: "20.10"');
});
