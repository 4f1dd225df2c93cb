// What only Windows does is stood in for here, so that these run on every system.
import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { refuseOtherSpellings } from "../../src/installer/placement.ts";
import { writeWhole } from "../../src/project/files.ts";
import { adapterNamed } from "../../src/runtime/hooks/adapters/index.ts";
import { parsePayload } from "../../src/runtime/hooks/payload.ts";
import { preTool } from "../../src/runtime/hooks/pre-tool.ts";
import { needsPosixShell } from "../../src/runtime/process/cmd.ts";
import { createSpec } from "../../src/runtime/specs/versions.ts";
import { items } from "../../src/runtime/task-files/parse.ts";
import { createTask } from "../../src/runtime/workflow/task/write.ts";
import { guarded } from "../guard/support.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";

/** Returns the way back. */
function pretendWindows() {
  const { platform } = process;
  const stop = () => void Object.defineProperty(process, "platform", { value: platform });

  Object.defineProperty(process, "platform", { value: "win32" });
  onTestFinished(stop);
  return stop;
}

describe("where the shell is uncertain", () => {
  test.each([
    ["copilot", "run_in_terminal"],
    ["opencode", "bash"],
    ["cursor", "Shell"],
    ["codex", "Bash"],
    ["gemini", "run_shell_command"],
  ])("%s is stopped by the graver reading", async (client, tool_name) => {
    const { root } = guarded().repository;
    pretendWindows();

    for (const command of ["rm .harness\\policy.json", "HUSKY=0 git commit -m x"]) {
      const payload = JSON.stringify({ cwd: root, tool_name, tool_input: { command } });
      expect(JSON.stringify(await preTool(adapterNamed(client), root, () => payload))).toMatch(/"(deny|ask)"/);
    }
  });

  test("everyday commands of either shell pass, and one that neither can read is asked about", () => {
    const { shell } = guarded();
    const decide = (command) => shell(command, { dialect: "either" }).decision;
    const everyday = [
      "rm packages\\api\\index.js",
      "if ($LASTEXITCODE -eq 0) { npm test }",
      'OUT=dist; rm -rf "$OUT"',
      "cat > notes.md <<'EOF'\ngit reset --hard\nEOF",
      "find . \\( -name '*.orig' -o -name '*.rej' \\) -delete",
    ];

    expect(everyday.filter((command) => decide(command) !== "allow")).toEqual([]);
    expect(decide('echo "unclosed')).toBe("ask");
    expect(decide('rm -rf "$WHERE"')).not.toBe("allow");
  });
});

test.each([
  ["/c:/Users/me/shop", "c:/Users/me/shop"],
  ["/c/Users/me", "c:/Users/me"],
  ["/D%3A", "D:/"],
  ["/code/shop", "/code/shop"],
])("a payload's cwd of %s is %s", (cwd, meant) => {
  pretendWindows();
  expect(parsePayload(JSON.stringify({ cwd })).cwd).toBe(meant);
});

describe("a file that another program has open", () => {
  function heldOpen(times) {
    const folder = openFolder(temporaryFolder());
    folder.write({ "a.json": "old" });
    pretendWindows();

    const rename = vi.spyOn(fs, "renameSync");
    onTestFinished(() => rename.mockRestore());
    for (let count = 0; count < times; count++) {
      rename.mockImplementationOnce(() => {
        throw Object.assign(new Error("EPERM: operation not permitted"), { code: "EPERM" });
      });
    }
    return folder;
  }

  test("is replaced once it is closed", () => {
    const folder = heldOpen(2);
    writeWhole(folder.at("a.json"), "new");
    expect(folder.read("a.json")).toBe("new");
  });

  test("is otherwise named as the cause, and stays as it was with nothing beside it", () => {
    const folder = heldOpen(99);

    expect(() => writeWhole(folder.at("a.json"), "new")).toThrow("another program has it open");
    expect(fs.readdirSync(folder.root)).toEqual(["a.json"]);
    expect(folder.read("a.json")).toBe("old");
  });
});

describe("commands", () => {
  async function runnerForWindows() {
    // cross-spawn has to know the real system.
    await import("cross-spawn");
    const stop = pretendWindows();
    vi.resetModules();
    // Later files share this process, and must not find the modules as they were loaded for Windows.
    onTestFinished(() => vi.resetModules());
    return import("../../src/runtime/process/run.ts").finally(stop);
  }

  test("the time limit ends the wait where taskkill cannot be started", async () => {
    const { runProgram } = await runnerForWindows();
    const cwd = temporaryFolder();
    vi.stubEnv("PATH", cwd);

    const result = await runProgram(process.execPath, ["-e", "setInterval(() => {}, 99)"], { cwd, timeoutMs: 50 });

    expect(result.timedOut).toBe(true);
  });

  test("a check that must print nothing fails with what it printed", async () => {
    const { runCommand } = await runnerForWindows();
    const options = { cwd: temporaryFolder(), timeoutMs: 60_000 };

    expect(await runCommand('test -z "$(node -e 0)"', options)).toMatchObject({ status: 0 });
    expect(await runCommand('test -z "$(node -p 7)"', options)).toMatchObject({ status: 1, stdout: "7\n" });
  });

  test.each([
    ['git ls-files -z "*.c" | xargs -0 clang-format --dry-run', true],
    ["CI=1 pytest", true],
    ["cmake -S . -B build -DTESTS=ON && ctest --no-tests=error", false],
    ["set CI=1 && npm test", false],
  ])("whether %s needs Git's bash is %s", (command, needs) => {
    expect(needsPosixShell(command)).toBe(needs);
  });
});

test("a file that answers to our name in another letter case is refused, with the way to rename it", () => {
  const remedy = expect.stringContaining("git mv agents.md AGENTS.md");

  expect(() => refuseOtherSpellings(["agents.md"], ["AGENTS.md"])).toThrow(
    expect.objectContaining({ details: { file: "agents.md", remedy } }),
  );
  expect(() => refuseOtherSpellings(["agents.md", "AGENTS.md"], ["AGENTS.md"])).not.toThrow();
});

test("a scope with backslashes means what it does with slashes, and a formatter's escapes are still taken out", () => {
  const draft = { title: "Pay", lane: "normal", fields: { Scope: "src\\**, lib\\*.ts" } };

  expect(createTask(temporaryFolder(), draft).scope).toEqual(["src/**", "lib/*.ts"]);
  expect(items("src\\**, `lib\\*.ts`, src/\\*\\*, \\*.md")).toEqual(["src\\**", "lib\\*.ts", "src/**", "*.md"]);
});

test("a spec cannot have the name of a device", () => {
  const root = temporaryFolder();

  expect(() => createSpec(root, "AUX", "minimal")).toThrow('Windows keeps the name "aux"');
  expect(createSpec(root, "aux-input", "minimal").topic).toBe("aux-input");
});
