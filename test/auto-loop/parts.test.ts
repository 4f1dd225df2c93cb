import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { configWith } from "../../src/project/config/index.ts";
import { exclusively, hold } from "../../src/project/lock.ts";
import { STOP_REASONS } from "../../src/runtime/pro/auto-loop/answers.ts";
import { installsFor } from "../../src/runtime/pro/auto-loop/dependencies.ts";
import { openLog } from "../../src/runtime/pro/auto-loop/log.ts";
import { redact } from "../../src/runtime/pro/auto-loop/redact.ts";
import { DEFAULTS } from "../../src/runtime/pro/auto-loop/settings.ts";
import { runLock, STEPS } from "../../src/runtime/pro/auto-loop/state.ts";
import { exportSessions, LENGTHS } from "../../src/runtime/pro/auto-loop/transcripts.ts";
import { createRepository, openFolder, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";
import { TOKEN } from "./support.ts";

test("sessions are chosen by project, age and words, and redacted before they are cut", () => {
  const home = openFolder(temporaryFolder());
  const said = (cwd, content) => `${JSON.stringify({ type: "user", cwd, message: { content } })}\r\n{"torn`;
  const call = { type: "function_call", name: "exec", arguments: JSON.stringify({ cmd: `echo buoy\n${TOKEN}` }) };
  const codex = [{ payload: { cwd: "/app/src" } }, { type: "response_item", payload: call }];
  home.write({
    "projects/a/long.jsonl": said("/app", `${"x".repeat(LENGTHS.entry - 20)} ${TOKEN}`),
    "projects/a/old.jsonl": said("/app", "Long ago"),
    "projects/b/other.jsonl": said("/app-two", "A Buoy elsewhere"),
    "sessions/2030/rollout.jsonl": codex.map((line) => JSON.stringify(line)).join("\n"),
  });
  fs.utimesSync(home.at("projects/a/old.jsonl"), 0, 0);
  vi.stubEnv("CLAUDE_CONFIG_DIR", home.root);
  vi.stubEnv("CODEX_HOME", home.root);

  const own = exportSessions({ ...DEFAULTS, project: "/app" });

  expect(own).toMatchObject({ read: 2, leftOut: { "another project": 1 } });
  expect(own.text).toContain("echo buoy\n[redacted]");
  expect(own.text).not.toContain(TOKEN.slice(0, 8));
  expect(exportSessions({ ...DEFAULTS, filter: "BUOY" })).toMatchObject({
    read: 2,
    leftOut: { "no match for the filter": 1 },
  });
});

test("redaction takes out addresses and the home folder, and leaves look-alikes", () => {
  vi.stubEnv("HOME", "/root");
  vi.stubEnv("USERPROFILE", "/root");

  expect(redact("a@example.com /root/app src/root/a.ts zod@4.1.0")).toBe("[email] ~/app src/root/a.ts zod@4.1.0");
});

test("the log has a heartbeat only after a silent minute", () => {
  vi.useFakeTimers();
  const lines = [];
  const log = openLog((line) => lines.push(line.slice(9)));

  vi.advanceTimersByTime(50_000);
  log.write("News");
  vi.advanceTimersByTime(110_000);
  log.close();

  expect(lines).toEqual(["News", "Still working. The last news was 60 s ago."]);
});

test("nothing runs while another run, or a client that it left behind, is alive", async () => {
  const root = temporaryFolder();
  const release = hold(runLock(root), process.ppid);
  const work = vi.fn(async () => "done");

  await expect(exclusively(runLock(root), work)).rejects.toThrow(`process ${process.ppid}`);
  expect(work).not.toHaveBeenCalled();

  release();
  expect(await exclusively(runLock(root), work)).toBe("done");
});

test("each workspace's lockfile chooses its install command", () => {
  const folder = openFolder(temporaryFolder());
  folder.write({ "pnpm-lock.yaml": "", "package-lock.json": "", "api/uv.lock": "" });
  const config = configWith({ workspaces: ["web", "api"].map((path) => ({ path, stacks: [] })) });

  expect(installsFor({ root: folder.root, config })).toEqual([
    { folder: ".", command: "pnpm install --frozen-lockfile" },
    { folder: "api", command: "uv sync --frozen --all-packages" },
  ]);
});

test("bad usage is refused with its cause", () => {
  const repository = createRepository();
  repository.configure({ track: "pro" });
  const refusals = {
    "--fix-only 1 --issues-only": "--fix-only does not go with --issues-only",
    "--fix-only twelve": "all or issue numbers",
    "--max-issues 0": "--max-issues must be at least 1",
    "--answer yes": "need --resume",
    "--dry-run": "no remote named origin",
  };

  for (const [line, cause] of Object.entries(refusals)) {
    const { status, stderr } = repository.harness(["auto-loop", ...line.split(" ")]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
});

test("the page has every default, step and reason", () => {
  const page = openFolder(PACKAGE_ROOT).read("docs/auto-loop.md");
  const flag = (key) => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

  for (const name of [...STEPS, ...STOP_REASONS]) expect(page).toContain(`\`${name}\``);
  for (const [key, value] of Object.entries(DEFAULTS)) expect(page).toContain(`\`${flag(key)} ${value}\``);
});
