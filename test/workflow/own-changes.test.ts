import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { checkpointFile, checkpointIds, openStore } from "../../src/runtime/checkpoints/store.ts";
import { readLoop, startLoop } from "../../src/runtime/workflow/loop.ts";
import { TOKEN } from "../hooks/support.ts";
import { openFolder } from "../support/repository.ts";
import { startSession } from "./agent.ts";
import { createProject, startedTask } from "./fixtures.ts";

const BROKEN = { "sum.txt": "5" };
const FAILURE = "expected 4, got 5";
const LEAK = `export const key = "${TOKEN}";\n`;

const guarded = (files = {}) => createProject({ gates: { secrets: "block" } }, files);

describe("with no task open, a session that breaks a test is sent back", () => {
  test.each([
    ["by an edit", (agent) => agent.edit(BROKEN)],
    ["by a command", (agent, repository) => agent.run("node fix.js", () => repository.write(BROKEN))],
    [
      "by a command before an edit",
      async (agent, repository) => {
        await agent.run("node fix.js", () => repository.write(BROKEN));
        await agent.edit({ "notes.md": "Words" });
      },
    ],
    [
      "in a commit",
      async (agent, repository) => {
        await agent.edit(BROKEN);
        await agent.run("git commit -am Sum", () => repository.commit());
      },
    ],
  ])("%s, and released after the fix", async (_, work) => {
    const repository = createProject();
    const agent = await startSession(repository);
    await agent.stop();

    await work(agent, repository);
    expect(await agent.stop()).toEqual({ decision: "block", reason: expect.stringContaining(FAILURE) });
    expect((await agent.stop()).decision).toBe("block");

    await agent.edit({ "sum.txt": "4", "more.js": "" });
    expect(await agent.stop()).toEqual({});
  });

  test("in another worktree, which the refusal names", async () => {
    const repository = createProject();
    const linked = openFolder(path.resolve(repository.root, "../linked"));
    const agent = await startSession(repository);
    await agent.run("git worktree add ../linked", () => repository.git("worktree", "add", "-q", linked.root));

    await agent.edit(BROKEN, linked);
    expect((await agent.stop()).reason).toMatch(/^In .*linked:.*expected 4, got 5/s);
  });

  test.each([
    [
      "are off",
      (repository) => repository.write({ ".harness/policy.json": { version: 1, rules: {}, checkpoints: false } }),
    ],
    [
      "were pruned",
      async (repository, agent) => {
        await agent.run("node fix.js");
        await agent.run("node fix.js");
        await agent.stop();
        await agent.edit(BROKEN);
        await agent.edit({ "notes.md": "Words" });
        const store = openStore(repository.root);
        for (const id of checkpointIds(store).slice(1)) fs.rmSync(checkpointFile(store, id));
      },
    ],
    [
      "failed",
      async (repository, agent) => {
        await agent.stop();
        const state = path.join(openStore(repository.root).folder, "state.json.tmp");
        fs.mkdirSync(state);
        await agent.run("node fix.js");
      },
    ],
  ])("when checkpoints %s, by what is uncommitted", async (_, losing) => {
    const repository = createProject();
    const agent = await startSession(repository);
    await losing(repository, agent);
    repository.write(BROKEN);

    expect((await agent.stop()).reason).toContain(FAILURE);
  });
});

test("in a folder that is no git repository, sessions with and without checkpoints are held too", async () => {
  const repository = guarded();
  repository.remove(".git");
  const agent = await startSession(repository);
  await agent.edit({ ...BROKEN, "a.js": LEAK });

  expect((await agent.stop()).reason).toMatch(/a\.js:1.*expected 4, got 5/s);
  expect((await agent.hook("stop", { session_id: "unseen" })).reason).toMatch(/a\.js:1.*expected 4, got 5/s);
});

describe("a session is not held, and no test runs,", () => {
  async function expectReleased(agent, repository) {
    expect(await agent.stop()).toEqual({});
    expect(repository.runs()).toBe(0);
  }

  test("for what the user left uncommitted, or changes between turns", async () => {
    const repository = guarded();
    repository.write({ "scratch.js": LEAK });
    const agent = await startSession(repository);
    await agent.run("node count.js");
    await expectReleased(agent, repository);

    repository.write({ ...BROKEN, "other.js": LEAK });
    await expectReleased(agent, repository);
    await agent.run("node count.js");
    await expectReleased(agent, repository);
  });

  test("for what the user changes after the session's last edit", async () => {
    const repository = guarded();
    const agent = await startSession(repository);
    await agent.edit({ "notes.md": "Words" });
    await sleep(50);
    repository.write({ "scratch.js": LEAK });

    await expectReleased(agent, repository);
  });

  test("for a change that it put back, or for docs, records and ignored files", async () => {
    const repository = createProject({}, BROKEN);
    const agent = await startSession(repository);
    await agent.edit({ "sum.txt": "6" });
    await agent.edit({ ...BROKEN, "README.md": "Words", "ignored/a.js": "", ".harness/plans/a.md": "Plan" });

    await expectReleased(agent, repository);
  });

  test("for another session's edits, even while a command of its own runs", async () => {
    const repository = createProject();
    const [agent, other] = [await startSession(repository), await startSession(repository, "two")];
    await agent.run("node count.js");
    await other.edit(BROKEN);

    await expectReleased(agent, repository);
    expect((await other.stop()).reason).toContain(FAILURE);
  });

  test("for another session's task or loop", async () => {
    const repository = createProject({}, BROKEN);
    const [agent, other] = [await startSession(repository), await startSession(repository, "two")];
    await agent.run("node count.js");
    const task = await other.run("node .harness/cli task new Sum", () => startedTask(repository));
    await other.run(`node .harness/cli task start ${task.id}`);
    await other.run("node .harness/cli loop start", () => startLoop(repository.project(), { maxIterations: 5 }));

    await expectReleased(agent, repository);
    expect(readLoop(repository.root)).toMatchObject({ session: "two", iteration: 0 });
    expect((await other.stop()).reason).toContain("Loop 1 of 5");
  });
});

describe("the gates", () => {
  test("hold a session for its own finding, committed or not, and not for the user's in the same file", async () => {
    const repository = guarded();
    repository.write({ "a.js": LEAK });
    const agent = await startSession(repository);
    await agent.edit({ "a.js": `// The key\n${LEAK}` });
    expect(await agent.stop()).toEqual({});

    await agent.edit({ "b.js": LEAK });
    await agent.run("git commit -am Key", () => repository.commit());
    expect((await agent.stop()).reason).toMatch(/1 new problem.*\nb\.js:1/);
  });

  test("do not hold it for what a checkout of someone's branch brings in", async () => {
    const repository = guarded();
    repository.git("checkout", "-q", "-b", "theirs");
    repository.write({ "a.js": LEAK });
    repository.git("add", "-A");
    repository.run("git", ["commit", "-m", "Key"], { env: { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" } });
    repository.git("checkout", "-q", "main");

    const agent = await startSession(repository);
    await agent.run("git switch theirs", () => repository.git("checkout", "-q", "theirs"));
    expect(await agent.stop()).toEqual({});
  });
});

test("a team's gate that fails after an edit holds the agent, although it cannot run on the earlier text alone", async () => {
  const gate = 'process.exitCode = Number(require("node:fs").readFileSync(process.argv[2], "utf8").includes("GPL"));';
  const teamGates = { licences: { run: "node licences.cjs", files: ["uses.txt"] } };
  const repository = createProject({ teamGates }, { "licences.cjs": gate, "uses.txt": "Licences\nMIT\n" });
  const agent = await startSession(repository);
  await agent.edit({ "uses.txt": "Licences\nGPL\n" });

  expect((await agent.stop()).reason).toContain("`node licences.cjs` exited with 1");
});
