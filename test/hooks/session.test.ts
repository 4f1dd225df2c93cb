import { describe, expect, test } from "vitest";
import { createRepository } from "../support/repository.ts";
import { configured, contextOf, fire, TOKEN } from "./support.ts";

const LEAK = { "src/a.js": `export const key = "${TOKEN}";\n` };

async function stops(repository, count, payload = {}, options = {}) {
  const answers = [];
  while (answers.length < count) answers.push(await fire(repository, "stop", payload, options));
  return answers;
}

describe("at stop", () => {
  test("a new finding is refused until it is fixed, and one in an unchanged file is not", async () => {
    const repository = configured({ "src/old.js": LEAK["src/a.js"] });
    expect(await fire(repository, "stop")).toBeUndefined();

    repository.write(LEAK);
    const refusal = await fire(repository, "stop");
    expect(refusal).toEqual({ decision: "block", reason: expect.stringContaining("src/a.js:1") });
    expect(refusal.reason).not.toContain(TOKEN);

    repository.remove("src/a.js");
    expect(await fire(repository, "stop", { stop_hook_active: true })).toBeUndefined();
  });

  test.each([true, false])("the fourth try goes through and tells the user (stop_hook_active %s)", async (active) => {
    const repository = configured();
    repository.write(LEAK);

    const answers = await stops(repository, 4, { stop_hook_active: active });

    expect(answers.map(({ decision }) => decision)).toEqual(["block", "block", "block", undefined]);
    expect(answers[2].reason).toContain("last try");
    expect(answers[3].systemMessage).toMatch(/gave up after 3 refusals.*src\/a\.js/s);
    expect((await fire(repository, "stop", { stop_hook_active: false })).decision).toBe("block");
  });

  test("the limit is the config's, and a self-limited extension is outside it", async () => {
    const repository = configured({}, { hooks: { stopRefusals: 1 } });
    repository.write(LEAK);
    const extensions = [
      { id: "broken", beforeStop: () => Promise.reject(new Error("no")) },
      { id: "loop", beforeStop: async () => ({ reason: "Go round again.", selfLimited: true }) },
    ];

    const [first, second] = await stops(repository, 2, { stop_hook_active: true }, { extensions });

    expect(first.reason).toMatch(/src\/a\.js.*Go round again/s);
    expect(second.reason).toBe("Go round again.");
  });

  test("the gates run before the first commit", async () => {
    const repository = configured();
    repository.git("checkout", "--quiet", "--orphan", "fresh");
    repository.write(LEAK);

    expect((await fire(repository, "stop")).decision).toBe("block");
  });

  test("a broken config, or a count that cannot be saved, lets the agent go and says why", async () => {
    const repository = configured();
    repository.write({ ...LEAK, ".harness/local": "a file in the way" });
    expect(await fire(repository, "stop")).toEqual({ systemMessage: expect.stringContaining("cannot write") });

    repository.write({ ".harness/config.yaml": "version: [" });
    expect(await fire(repository, "stop")).toEqual({ systemMessage: expect.stringContaining("config.yaml:1") });
  });

  test("Cursor gets a follow-up, unless the user interrupted, and VS Code a nested refusal", async () => {
    const repository = configured();
    repository.write(LEAK);
    const as = (client, payload) => fire(repository, "stop", payload, { client });

    expect(await as("cursor", { status: "aborted" })).toBeUndefined();
    expect(Object.keys(await as("cursor", { status: "completed" }))).toEqual(["followup_message"]);
    expect((await as("copilot", { hook_event_name: "Stop" })).hookSpecificOutput.decision).toBe("block");
  });
});

describe("at session start", () => {
  test("the agent is told the branch, the changes and what extensions add", async () => {
    const repository = configured({}, { gitHooks: false });
    repository.write({ "a.txt": "" });
    const extensions = [{ id: "tasks", sessionStart: async () => ["Open: one task."] }];

    expect(contextOf(await fire(repository, "session-start", {}, { extensions }))).toBe(
      "Harness: the standard guard is on. On branch main, with 1 uncommitted change.\nOpen: one task.",
    );
  });

  test("a fresh clone is told that git hooks are off, in the status line too, until setup has run", async () => {
    const origin = createRepository();
    origin.install("--agents", "claude");
    origin.commit();
    const clone = createRepository();
    clone.git("fetch", "--quiet", origin.root);
    clone.git("checkout", "--quiet", "-B", "main", "FETCH_HEAD");
    const input = JSON.stringify({ model: { display_name: "Opus" }, context_window: { used_percentage: 41.6 } });
    const statusLine = () => clone.cli(["hook", "claude", "status-line"], { input }).stdout;

    expect(contextOf(await fire(clone, "session-start"))).toContain("Git hooks are off");
    expect(statusLine()).toBe("Opus · context 42% · main · guard standard · git hooks off\n");

    clone.cli(["setup"]);
    expect(contextOf(await fire(clone, "session-start"))).not.toContain("Git hooks");
    expect(statusLine()).not.toContain("git hooks");
  });
});
