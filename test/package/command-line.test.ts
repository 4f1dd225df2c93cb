import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createRepository, PACKAGE_ROOT } from "../support/repository.ts";

function configured(fields = {}) {
  const repository = createRepository({ "a.js": "export {};\n" });
  repository.configure(fields);
  // These tests are about the exit codes and streams of a real process.
  return { ...repository, harness: (args) => repository.harness(args, { spawn: true }) };
}

test("a usage error names the help of the command that was meant", () => {
  const result = configured().harness(["task", "lst", "--json"]);

  expect(result.status).toBe(2);
  expect(result.json().error).toEqual({
    message: "unknown command 'lst'",
    remedy: "Did you mean list? See `create-harness task --help`.",
  });
});

test("a flag is never taken as the value of the one before it", () => {
  const repository = configured();
  const result = repository.harness(["task", "new", "Add search", "--test", "--json"]);

  expect([result.status, result.json().error.message]).toEqual([2, "--test <text> has no value"]);
  expect(repository.exists(".harness/tasks")).toBe(false);
  expect(repository.harness(["task", "new", "Add search", "--test", "--json is valid"]).status).toBe(0);
});

test("a repeated flag adds to its list, and one that takes a single value is refused", () => {
  const repository = configured({ track: "pro" });
  const json = (line) => repository.harness([...line.split(" "), "--json"]).json();

  expect(json("audit --scope hooks --scope mcp").scopes).toEqual(["hooks", "mcp"]);
  expect(json("trace --summary a --read x --read y")).toMatchObject({ summary: "a", read: ["x", "y"] });
  expect(json("trace --summary a --summary b").error.message).toContain("takes one value");
  expect(repository.read(json("task new Search --scope src --scope test").path)).toContain("`src`, `test`");
});

test("every JSON document has an ok that agrees with the exit code", () => {
  const repository = configured({ track: "pro" });

  for (const line of [
    "detect",
    "score",
    "score --min-level 4",
    "status",
    "query stats",
    "interview a",
    "story add --title a",
  ]) {
    const result = repository.harness([...line.split(" "), "--json"]);
    expect([line, result.json().ok]).toEqual([line, result.status === 0]);
  }
});

test("a check from the command line is timed as a phase", () => {
  const repository = configured({ track: "pro" });
  repository.harness(["check"]);

  expect(repository.harness(["query", "phases", "--json"]).json().rows).toMatchObject([{ phase: "check", timed: 1 }]);
});

test("Lite says where the commands that it lacks are", () => {
  const repository = createRepository();
  repository.install("--level", "1");

  expect(repository.cli(["story", "add"], { spawn: true })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--track pro"),
  });
});

test("an install says when the user's settings keep their client from loading our hooks", () => {
  const noticesWith = (settings) =>
    JSON.stringify(
      createRepository({ ".claude/settings.json": settings }).harness(["--dry-run", "--json"]).json().notices,
    );

  expect(noticesWith('{\n  // Mine\n  "model": "opus"\n}\n')).toContain(
    ".claude/settings.json:2: the client cannot read",
  );
  expect(noticesWith('{ "model": "https://a//b" }\n')).toBe("[]");
});

test("a subcommand's help has no heading of the installer's", () => {
  expect(configured().harness(["task", "list", "--help"]).stdout).not.toContain("Running:");
});

test("a reader that leaves early causes no stack trace, and the exit code stands", async () => {
  const { root } = configured({ track: "pro" });
  const child = spawn(process.execPath, [path.join(PACKAGE_ROOT, "dist", "create-harness.js"), "detect"], {
    cwd: root,
  });
  child.stdout.destroy();

  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ errors, status }).toEqual({ errors: "", status: 0 });
});
