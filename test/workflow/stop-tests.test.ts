import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { missingDependencies } from "../../src/runtime/workflow/proof/dependencies.ts";
import { isTooSlow, noteDuration } from "../../src/runtime/workflow/proof/durations.ts";
import { giveUp } from "../../src/runtime/workflow/proof/give-up.ts";
import { verify } from "../../src/runtime/workflow/proof/verify.ts";
import { closeTask } from "../../src/runtime/workflow/task/close.ts";
import { handOff } from "../../src/runtime/workflow/task/lifecycle.ts";
import { temporaryFolder } from "../support/repository.ts";
import { startSession } from "./agent.ts";
import { completed, createProject, startedTask, withCommands } from "./fixtures.ts";

const BROKEN = { "sum.txt": "5" };

const suite = (...tests) =>
  [
    'const { test } = require("node:test");',
    'const assert = require("node:assert");',
    ...tests.map(([name, value]) => `test("${name}", () => assert.equal(${value}, 4));`),
  ].join("\n");

describe("a failure that was there before", () => {
  test("does not hold the agent and is not called verified, but a new one beside it holds", async () => {
    const repository = createProject(withCommands({ test: "node --test sum.test.cjs" }));
    repository.write({ "sum.test.cjs": suite(["adds", 4], ["rounds", 5]) });
    const agent = await startSession(repository);

    await agent.edit({ "more.js": "" });
    expect(await agent.stop()).toEqual({
      systemMessage: expect.stringMatching(/^Not verified.*as it did before.*rounds/s),
    });

    await agent.edit({ "sum.test.cjs": suite(["divides", 3], ["adds", 4], ["rounds", 5]) });
    expect((await agent.stop()).reason).toMatch(/New: [^\n]*divides/);
  });

  test("is found in a copy of the project, which is deleted afterwards", async () => {
    const lastFolder = path.join(temporaryFolder(), "folder");
    const script = `require("node:fs").writeFileSync(${JSON.stringify(lastFolder)}, process.cwd()); process.exit(1);`;
    const repository = createProject({}, { "test.cjs": script });
    const agent = await startSession(repository);
    await agent.edit({ "more.js": "" });
    expect(await agent.stop()).toEqual({ systemMessage: expect.stringContaining("as it did before") });

    const copy = fs.readFileSync(lastFolder, "utf8");
    await expect.poll(() => fs.existsSync(copy), { timeout: 30_000 }).toBe(false);
    expect(repository.exists("more.js")).toBe(true);
  });

  test("may be one that the user caused between turns", async () => {
    const repository = createProject();
    const agent = await startSession(repository);
    await agent.edit({ "sum.txt": "5" });
    await agent.edit({ "sum.txt": "4", "a.js": "" });
    await agent.stop();

    repository.write(BROKEN);
    await agent.edit({ "b.js": "" });
    expect(await agent.stop()).toEqual({ systemMessage: expect.stringContaining("as it did before") });
  });

  describe("on a branch that the session pulls", () => {
    async function afterPulling(files) {
      const repository = createProject();
      repository.git("checkout", "-q", "-b", "theirs");
      repository.write(files);
      repository.git("add", "-A");
      repository.run("git", ["commit", "-m", "Theirs"], { env: { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" } });
      repository.git("checkout", "-q", "main");

      const agent = await startSession(repository);
      await agent.run("git pull", () => repository.git("merge", "-q", "--ff-only", "theirs"));
      return agent;
    }

    test("does not hold the agent", async () => {
      const agent = await afterPulling(BROKEN);
      await agent.edit({ "more.js": "" });

      expect(await agent.stop()).toEqual({ systemMessage: expect.stringContaining("as it did before") });
    });

    test("is no excuse for a new one", async () => {
      const agent = await afterPulling({ "theirs.js": "" });
      await agent.edit(BROKEN);

      expect((await agent.stop()).reason).toContain("expected 4, got 5");
    });

    test("is not made up by putting a pulled file back as it was before the pull", async () => {
      const wantsSix = 'if (require("node:fs").readFileSync("sum.txt", "utf8") !== "6") throw new Error("not six");';
      const agent = await afterPulling({ "sum.txt": "6", "test.cjs": wantsSix });
      await agent.edit(BROKEN);

      expect((await agent.stop()).reason).toContain("not six");
    });
  });

  test("does not hold a completed task either, which stays open", async () => {
    const repository = createProject({}, BROKEN);
    const agent = await startSession(repository);
    await agent.edit({ "more.js": "" });
    const task = await agent.run("node .harness/cli task new Sum", () =>
      completed(repository, startedTask(repository)),
    );

    expect(await agent.stop()).toEqual({ systemMessage: expect.stringContaining("as it did before") });
    expect((await closeTask(repository.project(), task)).refusals).not.toEqual([]);
  });

  test("is never one that the session was let go with", async () => {
    const repository = createProject({ hooks: { stopRefusals: 1 } });
    const agent = await startSession(repository);
    await agent.edit(BROKEN);
    await agent.stop();
    const { systemMessage } = await agent.stop();
    expect(systemMessage).toMatch(/gave up.*expected 4, got 5/s);
    expect(systemMessage).not.toContain("--give-up");
    expect(await agent.stop()).toEqual({});

    await agent.edit({ "more.js": "" });
    expect((await agent.stop()).decision).toBe("block");
  });
});

describe("an agent that cannot fix the tests may stop, and the user is told its reason,", () => {
  test("after verify --give-up, for that code alone", async () => {
    const repository = createProject();
    const agent = await startSession(repository);
    await agent.edit(BROKEN);
    expect((await agent.stop()).reason).toContain("verify --give-up");
    expect(() => giveUp(repository.root, "<why>")).toThrow("needs a reason");

    expect(repository.harness(["verify", "--give-up", "The rate is not published yet"]).status).toBe(0);
    expect((await agent.stop()).systemMessage).toMatch(/Not verified.*not published yet.*expected 4, got 5/s);

    await agent.edit({ "sum.txt": "6" });
    expect((await agent.stop()).decision).toBe("block");
  });

  test("after a partial handoff", async () => {
    const repository = createProject();
    const agent = await startSession(repository);
    const task = await agent.run("node .harness/cli task new Sum", () => startedTask(repository));
    await agent.edit(BROKEN);
    expect((await agent.stop()).reason).toMatch(/no handoff.*expected 4, got 5/s);

    handOff(repository.root, task, { outcome: "partial", done: "The sum is still wrong" });
    expect((await agent.stop()).systemMessage).toMatch(/still wrong.*expected 4, got 5/s);
  });
});

describe("at stop the tests", () => {
  test("do not run again on content that has passed", async () => {
    const repository = createProject();
    const agent = await startSession(repository);
    await agent.edit({ "more.js": "" });
    await verify(repository.project());

    expect(await agent.stop()).toEqual({});
    expect(repository.runs()).toBe(1);
  });

  test("do not run with hooks.stopTests off", async () => {
    const repository = createProject({ hooks: { stopTests: false } });
    const agent = await startSession(repository);
    await agent.edit(BROKEN);

    expect(await agent.stop()).toEqual({});
    expect(repository.runs()).toBe(0);
  });

  const HANGS = 'require("node:fs").appendFileSync("ignored/starts", "x"); setInterval(() => {}, 1000);';

  test("that are too slow are said to be unverified once, and are not started again", async () => {
    const repository = createProject({ verifyTimeoutSeconds: 2 }, { "test.cjs": HANGS, "ignored/starts": "" });
    const agent = await startSession(repository);
    await agent.edit({ "a.js": "" });
    expect(await agent.stop()).toEqual({ systemMessage: expect.stringMatching(/unverified.*too slow/) });

    await agent.edit({ "b.js": "" });
    expect(await agent.stop()).toEqual({});
    expect(repository.read("ignored/starts")).toBe("x");
  });

  test("that timed out once are tried again within the hour, and after a second time the next day", () => {
    const { root } = createProject();
    const step = { name: "test", workspace: ".", command: "cargo test" };
    const isSkippedAfter = (hours) => {
      vi.setSystemTime(Date.now() + hours * 3_600_000);
      return isTooSlow(root, step, 90_000);
    };

    noteDuration(root, { ...step, status: "timeout", durationMs: 90_000 });
    expect([isSkippedAfter(0), isSkippedAfter(1)]).toEqual([true, false]);

    noteDuration(root, { ...step, status: "timeout", durationMs: 90_000 });
    expect([isSkippedAfter(1), isSkippedAfter(24)]).toEqual([true, false]);
  });

  test("that were cut off with only a little of the time are started again", async () => {
    const repository = createProject();
    const step = { name: "test", workspace: ".", command: "node test.cjs" };
    noteDuration(repository.root, { ...step, status: "timeout", durationMs: 5000 });
    const agent = await startSession(repository);
    await agent.edit(BROKEN);

    expect((await agent.stop()).reason).toContain("expected 4, got 5");
  });

  test("of the changed workspace run before those of the workspaces that use it", async () => {
    const workspaces = ["app", "lib"].map((path) => ({ path, stacks: ["node"], commands: { test: "node test.cjs" } }));
    const repository = createProject(
      { workspaces },
      {
        "package.json": { workspaces: ["app", "lib"] },
        "app/package.json": { name: "app", dependencies: { lib: "*" } },
        "lib/package.json": { name: "lib" },
        "app/test.cjs": 'require("node:fs").appendFileSync("../ignored/order", "app ");',
        "lib/test.cjs": 'require("node:fs").appendFileSync("../ignored/order", "lib ");',
        "ignored/order": "",
      },
    );
    const agent = await startSession(repository);
    await agent.edit({ "lib/index.js": "" });

    expect(await agent.stop()).toEqual({});
    expect(repository.read("ignored/order")).toBe("lib app ");
  });

  test("that were quick and now never end hold the agent", async () => {
    const repository = createProject({ verifyTimeoutSeconds: 4 }, { "ignored/starts": "" });
    await verify(repository.project());
    const agent = await startSession(repository);
    await agent.edit({ "test.cjs": HANGS });

    expect((await agent.stop()).reason).toContain("Timed out");
  });

  test("that lack their dependencies are said to be unverified", async () => {
    const files = { "package.json": { dependencies: { "left-pad": "1" } }, "test.cjs": 'require("left-pad");' };
    const agent = await startSession(createProject({}, files));
    await agent.edit({ "a.js": "" });

    expect(await agent.stop()).toEqual({ systemMessage: expect.stringMatching(/unverified.*npm install/) });
  });
});

test("a download that uv cannot make is a lack of dependencies, and a test that prints those words is not", () => {
  const { root } = createProject();
  const reasonFor = (command, stderr) =>
    missingDependencies(root, { name: "test", workspace: ".", command }, { stdout: "", stderr, status: 1 });

  expect(reasonFor("uv run pytest", "error: Failed to download `cfgv==3.4.0`")).toContain("run `uv sync`");
  expect(reasonFor("uv run pytest", "  × Failed to download `cfgv==3.4.0`")).toContain("run `uv sync`");
  expect(reasonFor("uv run pytest", "E   OSError: Failed to download `logo.png`")).toBeUndefined();
  expect(reasonFor("pytest", "Failed to download `logo.png`")).toBeUndefined();
});

test("the stop hook never builds, and leaves that to the agent when a task needs it", async () => {
  const build = `node -e "fs.writeFileSync('ignored/built', '')"`;
  const repository = createProject(withCommands({ test: "node test.cjs", build }), { "ignored/keep": "" });
  const agent = await startSession(repository);
  await agent.edit({ "a.js": "" });
  expect(await agent.stop()).toEqual({});

  await agent.run("node .harness/cli task new Sum", () => completed(repository, startedTask(repository)));
  expect((await agent.stop()).reason).toMatch(/Not run: build.*verify --task/s);
  expect(repository.exists("ignored/built")).toBe(false);
});

test.each(["WIP", "in review"])("a task whose status is %s is said to be unreadable", async (status) => {
  const repository = createProject();
  const agent = await startSession(repository);
  await agent.edit({ ".harness/tasks/T-1.md": `# Sum\n\n- **Status:** ${status}\n` });
  const said = /cannot read the status of task T-1.*T-1\.md:3.*in_progress/;
  expect((await agent.stop()).reason).toMatch(said);

  const other = await startSession(repository, "two");
  expect(await other.stop()).toEqual({ systemMessage: expect.stringMatching(said) });
  expect(await other.stop()).toEqual({});
});
