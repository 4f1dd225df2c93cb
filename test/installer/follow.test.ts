import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { openProject } from "../../src/project/config/index.ts";
import { drift } from "../../src/runtime/hooks/drift.ts";
import { installInProcess, previewInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";

const CONFIG = ".harness/config.yaml";
const SCRIPTS = { test: "node --test", lint: "eslint ." };
const GO = { "api/go.mod": "module api\n\ngo 1.22\n", "api/main.go": "package main\n" };

const manifest = (scripts = SCRIPTS, dependencies = { express: "4" }) => ({
  "package.json": { name: "shop", scripts, dependencies },
});
const PROJECT = { ...manifest(), "package-lock.json": "{}\n", "src/a.js": "" };

async function installed(files = PROJECT, flags = {}) {
  const repository = createRepository(files);
  await installInProcess(repository.root, { level: "1", ...flags });
  repository.commit("Add the harness");

  return {
    ...repository,
    rerun: async (more = {}) => (await installInProcess(repository.root, more)).config,
    isBehind: async () => (await previewInProcess(repository.root, { check: true })).changes.length > 0,
    atSessionStart: async () => (await drift.sessionStart({ project: openProject(repository.root) })).join(),
  };
}

describe("a plain re-run follows the project, and --check and session start say when it has to", () => {
  test.each([
    {
      change: "a renamed script",
      written: manifest({ test: "node --test", "lint:js": "eslint ." }),
      said: 'package.json has no "lint"',
      config: { workspaces: [{ commands: { lint: "npm run lint:js" } }] },
    },
    {
      change: "a new script",
      written: manifest({ ...SCRIPTS, typecheck: "tsc --noEmit" }),
      said: 'now has "typecheck"',
      config: { workspaces: [{ commands: { typecheck: "npm run typecheck" } }] },
    },
    {
      change: "another package manager",
      written: { "pnpm-lock.yaml": "lockfileVersion: '9.0'\n" },
      removed: "package-lock.json",
      said: "pnpm-lock.yaml is new",
      config: { workspaces: [{ packageManager: "pnpm", commands: { test: "pnpm test" } }] },
    },
    {
      change: "a new workspace",
      written: GO,
      said: "api/go.mod is new",
      config: { workspaces: [{ path: "." }, { path: "api", stacks: ["go"] }] },
    },
    {
      change: "a removed workspace, though its command was the user's",
      files: { ...PROJECT, ...GO },
      flags: { command: ["api:test=go test -race ./..."] },
      removed: "api",
      said: "api/ is gone",
      config: { workspaces: [{ path: "." }] },
    },
    {
      change: "a hook manager",
      written: { "lefthook.yml": "{}\n" },
      said: "lefthook.yml is new",
      config: { hookManager: "lefthook" },
    },
    {
      change: "a first project",
      files: {},
      written: PROJECT,
      said: "package.json is new",
      config: { workspaces: [{ stacks: ["express", "node"], commands: { test: "npm test" } }] },
    },
  ])("$change", async ({ files, flags, written = {}, removed, said, config }) => {
    const repository = await installed(files, flags);
    expect([await repository.isBehind(), await repository.atSessionStart()]).toEqual([false, ""]);

    repository.write(written);
    repository.git("add", "-A");
    if (removed) repository.remove(removed);
    expect(await repository.isBehind()).toBe(true);
    expect(await repository.atSessionStart()).toContain(said);

    expect(await repository.rerun()).toMatchObject(config);
    expect([await repository.isBehind(), await repository.atSessionStart()]).toEqual([false, ""]);
  });

  test("the command names what changed, and the vendored hook speaks", () => {
    const repository = createRepository(PROJECT);
    repository.install();
    repository.write(manifest({ test: "node --test" }));

    const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "a", cwd: repository.root });
    const { stdout } = repository.cli(["hook", "claude", "session-start"], { input });
    expect(stdout).toContain("The harness is behind the project");

    expect(repository.harness(["--check"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("lint: npm run lint -> none"),
    });
  });
});

test.each([
  ["a dependency bump", manifest(SCRIPTS, { express: "5", zod: "4" })],
  ["a script that is no check", manifest({ ...SCRIPTS, start: "node ." })],
  ["a fixture's manifest", { "src/fixtures/a/package.json": { name: "a" } }],
  ["an untracked scratch folder", { "scratch/package.json": { scripts: SCRIPTS }, "scratch/a.js": "" }],
])("%s leaves the harness up to date", async (_, files) => {
  const repository = await installed();
  repository.write(files);

  expect([await repository.isBehind(), await repository.atSessionStart()]).toEqual([false, ""]);
});

test("a mismatch that changes nothing passes --check, and a re-run ends the word at session start", async () => {
  const repository = await installed();
  repository.write(manifest({ ...SCRIPTS, format: "echo later" }));

  expect(await repository.isBehind()).toBe(false);
  await repository.rerun();
  expect(await repository.atSessionStart()).toBe("");
});

test("with no lockfile, the package manager that starts a re-run does not count", async () => {
  vi.stubEnv("npm_config_user_agent", "pnpm/10.0.0");
  const repository = await installed(manifest());
  vi.stubEnv("npm_config_user_agent", "yarn/1.22.0");

  expect(await repository.isBehind()).toBe(false);
  expect(parse(repository.read(CONFIG)).workspaces[0].packageManager).toBe("pnpm");
});

describe("what the user gave stays", () => {
  test("a command, even one that detection proposed too", async () => {
    const repository = await installed(PROJECT, { command: ["test=npm test", "build=make all"] });
    repository.write({ "pnpm-lock.yaml": "", ...manifest({ ...SCRIPTS, build: "vite build" }) });

    const config = await repository.rerun();
    expect(config.workspaces[0].commands).toEqual({ test: "npm test", lint: "pnpm lint", build: "make all" });
  });

  test("a stack that was named and one that was left out, while a later one follows", async () => {
    const repository = await installed(PROJECT, { stack: "hono" });
    expect(await repository.isBehind()).toBe(false);
    repository.write(manifest(SCRIPTS, { express: "4", react: "19" }));

    expect((await repository.rerun()).workspaces[0].stacks.toSorted()).toEqual(["hono", "node", "react"]);
  });

  test("a pair of stacks whose folders are still to be made, also where --stack was not recorded", async () => {
    const repository = await installed({}, { stack: "nextjs-django", command: ["backend:test=make test"] });
    const before = parse(repository.read(CONFIG));
    const { chosen: _, ...older } = JSON.parse(repository.read(".harness/installed-profiles.json"));
    repository.write({ ".harness/installed-profiles.json": older });

    expect((await repository.rerun()).workspaces).toEqual(before.workspaces);
  });

  test("a gate's rule that the code has since broken, also when a workspace comes", async () => {
    const repository = await installed({ ...manifest(SCRIPTS, { next: "15" }), "app/page.tsx": "", "lib/a.ts": "" });
    const { structure } = parse(repository.read(CONFIG));
    repository.write({ "lib/page.tsx": "" });

    expect(structure).toHaveLength(1);
    expect((await repository.rerun()).structure).toEqual(structure);

    repository.write(GO);
    repository.git("add", "-A");
    expect(await repository.rerun()).toMatchObject({ structure, workspaces: [{ path: "." }, { path: "api" }] });
  });
});

test("with no record, only a dead or missing value follows", async () => {
  const repository = await installed();
  repository.remove(".harness/base.lock");
  repository.write({
    [CONFIG]: repository.read(CONFIG).replace("test: npm test", "test: npm test -- --bail"),
    ...manifest({ test: "node --test", "lint:js": "eslint .", typecheck: "tsc --noEmit" }),
  });

  expect((await repository.rerun()).workspaces[0].commands).toEqual({
    test: "npm test -- --bail",
    lint: "npm run lint:js",
    typecheck: "npm run typecheck",
  });
});
