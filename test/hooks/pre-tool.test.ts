import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLIENT_IDS } from "../../src/project/config/answers.ts";
import { adapterNamed } from "../../src/runtime/hooks/adapters/index.ts";
import { preTool } from "../../src/runtime/hooks/pre-tool.ts";
import { configured, TOKEN } from "./support.ts";

const RESET = "git reset --hard";
const reason = expect.stringContaining("Blocked");
const nested = (permissionDecision, permissionDecisionReason = expect.any(String)) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

function guarded(policy = {}) {
  const rules = { "discard-work": "deny", "read-secret": "deny", "write-credential": "deny", "weaken-harness": "ask" };
  const repository = configured({ ".harness/policy.json": { version: 1, rules, ask: ["deploy"], ...policy } });
  const raw = (client, text) => preTool(adapterNamed(client), repository.root, () => text);
  const answer = (client, payload) => raw(client, JSON.stringify({ cwd: repository.root, ...payload }));

  return { repository, raw, answer };
}

const standard = (tool_name) => (command) => ({ tool_name, tool_input: { command } });
const SHELL_CALLS = {
  claude: standard("Bash"),
  codex: standard("Bash"),
  gemini: standard("run_shell_command"),
  copilot: (command) => ({ toolName: "bash", toolArgs: { command } }),
  cursor: (command) => ({ hook_event_name: "beforeShellExecution", cursor_version: "3", command }),
  opencode: standard("bash"),
  pi: standard("bash"),
  dsh: standard("bash"),
};

test.each([
  ["claude", nested("deny", reason)],
  ["codex", nested("deny", reason)],
  ["dsh", nested("deny", reason)],
  ["gemini", { decision: "deny", reason }],
  ["opencode", { decision: "deny", reason }],
  ["pi", { decision: "deny", reason }],
  ["copilot", { permissionDecision: "deny", permissionDecisionReason: reason }],
  ["cursor", { permission: "deny", user_message: reason, agent_message: reason }],
])("%s is denied in exactly its own dialect, and a mention of the command passes", async (client, denial) => {
  const { answer } = guarded();

  expect(await answer(client, SHELL_CALLS[client](RESET))).toStrictEqual(denial);
  expect(await answer(client, SHELL_CALLS[client](`echo "${RESET}"`))).toEqual(
    client === "cursor" ? { permission: "allow" } : undefined,
  );
});

test("a person is asked only by the clients that honour it, and the rest deny", async () => {
  const { answer } = guarded();
  const given = await Promise.all(CLIENT_IDS.map((client) => answer(client, SHELL_CALLS[client]("deploy"))));
  const answers = (word) => CLIENT_IDS.filter((_, index) => JSON.stringify(given[index]).includes(`"${word}"`));

  expect(answers("ask")).toEqual(["claude", "copilot"]);
  expect(answers("deny")).toEqual(["cursor", "codex", "gemini", "opencode", "pi", "dsh"]);
  expect((await answer("pi", { ...SHELL_CALLS.pi("deploy"), can_ask: true })).decision).toBe("ask");
  expect((await answer("cursor", { hook_event_name: "preToolUse", ...standard("Shell")("deploy") })).permission).toBe(
    "deny",
  );
});

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\r\n");
const secret = `const key = "${TOKEN}";`;

test("every tool that reads, writes or runs is judged, and its look-alike passes", async () => {
  const { answer } = guarded();
  const pairs = [
    ["PowerShell", RESET, "git status", (command) => ({ command })],
    ["shell", RESET, "git status", (line) => ({ command: ["bash", "-lc", line] })],
    ["run_in_terminal", RESET, "git status", (command) => ({ command })],
    ["send_to_terminal", RESET, "", (command) => ({ id: "1", command })],
    ["terminal_send", RESET, "y", (text) => ({ sessionId: "1", text })],
    ["write_bash", RESET, "{enter}", (input) => ({ shellId: "1", input })],
    ["create_and_run_task", "--hard", "--soft", (mode) => ({ task: { command: "git", args: ["reset", mode] } })],
    ["SendUserFile", ".env", "report.md", (file) => ({ files: ["a.md", file] })],
    ["Artifact", ".env", "page.html", (file_path) => ({ file_path })],
    ["mcp__filesystem__read_text_file", ".env", ".env.example", (path) => ({ path })],
    ["mcp_filesystem_read_multiple_files", ".env", "a.md", (file) => ({ paths: ["b.md", file] })],
    ["mcp__fs__write_file", ".harness/policy.json", "a.js", (path) => ({ path, content: "{}" })],
    ["MCP:edit_file", secret, "x", (newText) => ({ path: "a.js", edits: [{ oldText: "a", newText }] })],
    ["mcp__fs__move_file", ".harness/policy.json", "a.js", (source) => ({ source, destination: "b.js" })],
    ["mcp__chat__upload", ".env", "a.png", (filePath) => ({ filePath })],
    ["mcp__github__get_file_contents", {}, { owner: "a", repo: "b" }, (place) => ({ ...place, path: ".env" })],
    ["Read", ".env", ".env.example", (file_path) => ({ file_path })],
    ["view", ".env", ".env.example", (path) => JSON.stringify({ path })],
    ["Grep", ".env", "src", (path) => ({ pattern: "KEY", path })],
    ["Grep", "{.env,.env.local}", "*.{ts,tsx}", (glob) => ({ pattern: "KEY", glob })],
    ["Grep", "**/.env*", "**/*.ts", (glob) => ({ pattern: "KEY", glob })],
    ["read_many_files", ".env", "a.md", (file) => ({ include: ["b.md", file] })],
    ["Write", secret, "x", (content) => ({ file_path: "a.js", content })],
    ["create_file", secret, "x", (content) => ({ filePath: "a.js", content })],
    ["MultiEdit", secret, "x", (new_string) => ({ file_path: "a.js", edits: [{ new_string: "y" }, { new_string }] })],
    ["NotebookEdit", secret, "x", (new_source) => ({ notebook_path: "a.ipynb", new_source })],
    ["edit", secret, "x", (newText) => ({ path: "a.js", edits: [{ oldText: "a", newText }] })],
    ["apply_patch", `+${secret}`, `-${secret}`, (line) => ({ command: patch("*** Update File: a.js", "@@", line) })],
    ["Edit", secret, "x", (line) => patch("*** Add File: a.js", "+y", "*** Add File: b.js", `+${line}`)],
    ["apply_patch", ".harness/policy.json", "a.js", (file) => patch(`*** Delete File: ${file}`)],
    ["apply_patch", ".harness/policy.json", "b.js", (to) => patch("*** Update File: a.js", `*** Move to: ${to}`)],
  ];

  for (const [tool_name, bad, good, input] of pairs) {
    expect(await answer("codex", { tool_name, tool_input: input(bad) }), tool_name).toEqual(nested("deny"));
    expect(await answer("codex", { tool_name, tool_input: input(good) }), tool_name).toBeUndefined();
  }
  expect(await answer("codex", { tool_name: "WebSearch", tool_input: { query: RESET } })).toBeUndefined();
});

test("leaving a worktree is stopped only when it would discard work", async () => {
  const { repository, answer } = guarded();
  const worktree = ".claude/worktrees/side";
  repository.git("worktree", "add", "-b", "side", worktree);
  repository.write({ [`${worktree}/draft.md`]: "Unsaved\n" });
  const leave = (tool_input) =>
    answer("claude", { tool_name: "ExitWorktree", tool_input, cwd: repository.at(worktree) });

  expect(await leave({ action: "remove", discard_changes: true })).toEqual(
    nested("ask", expect.stringContaining("uncommitted")),
  );
  expect(await leave({ action: "remove" })).toBeUndefined();
  expect(await leave({ action: "keep", discard_changes: true })).toBeUndefined();
});

test("a byte-order mark and an empty cwd change nothing", async () => {
  const { repository, raw } = guarded();
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(repository.root);
  onTestFinished(() => cwd.mockRestore());
  const text = (command) => `\uFEFF${JSON.stringify({ ...SHELL_CALLS.cursor(command), cwd: "" })}\r\n`;

  expect((await raw("cursor", text(RESET))).permission).toBe("deny");
  expect((await raw("cursor", text("ls"))).permission).toBe("allow");
});

test("an unreadable payload asks, or denies with the reason, and is not quoted", async () => {
  const { raw } = guarded();

  for (const text of [
    "",
    "[]",
    "{}",
    `{"a": ${TOKEN}`,
    '{"tool_name":"Bash"}',
    '{"tool_name":"Read","tool_input":{}}',
  ]) {
    expect(await raw("claude", text)).toEqual(nested("ask"));
    expect(await raw("codex", text)).toEqual(nested("deny", expect.stringContaining("could not judge")));
    expect(JSON.stringify(await raw("codex", text))).not.toContain("ghp_");
  }
});

test("arguments of any shape never crash the hook, and a shell call without a command never passes", async () => {
  const { answer } = guarded();

  const check = async (client, command) => {
    const given = await answer(client, { tool_name: "Bash", tool_input: { command } });
    if (typeof command !== "string" && !Array.isArray(command)) expect(JSON.stringify(given)).toMatch(/"(ask|deny)"/);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...CLIENT_IDS), fc.jsonValue(), check), { seed: 7, numRuns: 300 });
});

test("with a damaged policy the agent is told the file, and a dangerous command does not pass", async () => {
  const { repository, answer } = guarded();
  repository.write({ ".harness/policy.json": "{ nope" });

  expect(await answer("codex", SHELL_CALLS.codex(RESET))).toEqual(
    nested("deny", expect.stringContaining("policy.json")),
  );
});

test("refusals are recorded without secrets, and only when the policy says so", async () => {
  const [recording, silent] = [guarded({ record: true }), guarded()];
  for (const { answer } of [recording, silent]) {
    await answer("claude", SHELL_CALLS.claude(`GH_TOKEN=${TOKEN} ${RESET}`));
    await answer("claude", SHELL_CALLS.claude("ls"));
  }

  const event = JSON.parse(recording.repository.read(".harness/local/events.jsonl"));
  expect(event).toMatchObject({ type: "guard", data: { decision: "deny", rule: "discard-work", client: "claude" } });
  expect(event.data.subject).toBe(`GH_TOKEN=[redacted] ${RESET}`);
  expect(silent.repository.exists(".harness/local/events.jsonl")).toBe(false);
});

describe("a client that also runs Claude's hooks", () => {
  const call = standard("Bash")(RESET);

  test.each([
    ["cursor", ".cursor/hooks.json", { cursor_version: "3" }],
    ["copilot", ".github/hooks/harness.json", { timestamp: "now" }],
  ])("%s is guarded through them until it has its own", async (client, file, signs) => {
    vi.stubEnv("CLAUDECODE", undefined);
    const { repository, answer } = guarded();
    expect(await answer("claude", { ...call, ...signs })).toEqual(nested("deny"));

    repository.write({ [file]: { command: `node .harness/cli hook ${client} pre-tool` } });
    expect(await answer("claude", { ...call, ...signs })).toBeUndefined();
    expect(await answer("claude", call)).toEqual(nested("deny"));
  });

  test("Claude Code started from Copilot's shell is not taken for Copilot", async () => {
    vi.stubEnv("COPILOT_CLI", "1");
    vi.stubEnv("CLAUDECODE", "1");
    const { repository, answer } = guarded();
    repository.write({ ".github/hooks/harness.json": { command: "hook copilot pre-tool" } });

    expect(await answer("claude", call)).toEqual(nested("deny"));
  });

  test("VS Code gets the nested answer from Copilot's file", async () => {
    expect(await guarded().answer("copilot", standard("run_in_terminal")(RESET))).toEqual(nested("deny"));
  });
});
