import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { withInput } from "../../src/project/streams.ts";
import { isUnknownToCmd, withBackslashedProgram } from "../../src/runtime/process/cmd.ts";
import { findProgram, runCommand, runProgram, tail } from "../../src/runtime/process/run.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";

const within = (cwd = temporaryFolder()) => ({ cwd, timeoutMs: 60_000 });

test("a program gets its arguments, input and environment as text", async () => {
  const script = "console.log(process.argv[1], fs.readFileSync(0, 'utf8'), process.env.WORD); process.exitCode = 3";
  const options = { ...within(), input: "in", env: { WORD: "env" } };

  const result = await runProgram(process.execPath, ["-e", script, "$(a) & b"], options);

  expect(result).toEqual({ status: 3, stdout: "$(a) & b in env\n", stderr: "", timedOut: false, missing: false });
});

test("in Codex's sandbox, where files stand in for pipes, the result is the same", async () => {
  vi.stubEnv("CODEX_SANDBOX_NETWORK_DISABLED", "1");
  const script = "console.log(fs.readFileSync(0, 'utf8')); console.error('err'); process.exitCode = 3";

  const result = await runProgram(process.execPath, ["-e", script], { ...within(), input: "in" });
  const piped = withInput("in", (input) => spawnSync(process.execPath, ["-e", script], { ...input, encoding: "utf8" }));

  expect(result).toMatchObject({ status: 3, stdout: "in\n", stderr: "err\n" });
  expect(piped).toMatchObject({ status: 3, stdout: "in\n", stderr: "err\n" });
  expect(await runProgram("no-such-program", [], within())).toMatchObject({ missing: true });
});

test("a program that is not installed is missing, with or without a shell", async () => {
  expect(await runProgram("no-such-program", [], within())).toMatchObject({ status: null, missing: true });
  expect(await runCommand("no-such-program --flag", within())).toMatchObject({ missing: true });
});

test("the time limit kills what the command started as well", async () => {
  const folder = openFolder(temporaryFolder());
  folder.write({
    "parent.cjs": "require('node:child_process').spawn(process.execPath, ['child.cjs']); setInterval(() => {}, 99);",
    "child.cjs": "setInterval(() => require('node:fs').appendFileSync('beats', '.'), 10);",
    beats: "",
  });

  const result = await runCommand("node parent.cjs", { cwd: folder.root, timeoutMs: 1500 });
  await pause(100);
  const beats = folder.read("beats");
  await pause(200);

  expect(result.timedOut).toBe(true);
  expect(folder.read("beats")).toBe(beats);
});

test.skipIf(process.platform === "win32")("a project's own copy of a program comes before PATH", () => {
  const folder = openFolder(temporaryFolder());
  folder.write({ ".venv/bin/git": "" });
  expect(findProgram("git", [folder.root])).not.toContain(folder.root);

  fs.chmodSync(folder.at(".venv/bin/git"), 0o755);
  expect(findProgram("git", [folder.root])).toBe(path.join(folder.root, ".venv/bin/git"));
});

test.each([
  ["./gradlew test", ".\\gradlew test"],
  ["vendor/bin/pest tests/unit", "vendor\\bin\\pest tests/unit"],
  ["go test ./...", "go test ./..."],
])("cmd.exe is given %s as %s", (commandLine, given) => {
  expect(withBackslashedProgram(commandLine)).toBe(given);
});

test("cmd.exe's unknown command is told from a failing one", () => {
  const stderr = "'pytest' is not recognized as an internal or external command,\r\n";

  expect(isUnknownToCmd({ status: 1, stderr })).toBe(true);
  expect(isUnknownToCmd({ status: 1, stderr: "1 test failed" })).toBe(false);
});

test("tail keeps the last lines, without colour", () => {
  expect(tail("one\r\ntwo\r\n\u001b[31mthree\u001b[0m\n\n", 2)).toBe("two\nthree");
});
