import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { scanRepository, scoreRepository } from "../../src/runtime/score/index.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { hook, ladderUpTo } from "./ladder.ts";

function folderWith(files) {
  const folder = openFolder(temporaryFolder());
  folder.write(files);
  return folder;
}

const passes = (files, id) => scoreRepository(folderWith(files).root).checks.find((check) => check.id === id).passed;
const claudeHook = (command) => ({ ".claude/settings.json": { hooks: { Stop: hook(command) } }, "bin/stop": "" });
const cursorRule = (front) => `---\n${front}\n---\nText\n`;
const token = `ghp_${"a1B2".repeat(9)}`;

describe("the model", () => {
  test.each([14, 21, 52, 83, 97].map((points, level) => [level, points]))(
    "step %i of the reference ladder earns %i points and that level",
    (level, points) => {
      const report = scoreRepository(folderWith(ladderUpTo(level)).root);
      expect([report.level.index, report.score.earned, report.score.max]).toEqual([level, points, 108]);
    },
  );

  test.each([
    ["CTX-03", { "api/AGENTS.md": "x" }, { ".claude/rules/a.md": "x", "node_modules/a/AGENTS.md": "x" }],
    ["CTX-04", { ".cursor/rules/a.mdc": cursorRule("globs: *.ts") }, { ".cursor/rules/a.mdc": "Text" }],
    [
      "CTX-05",
      { ".cursor/rules/a.mdc": cursorRule("alwaysApply: true") },
      {
        ".cursor/rules/a.mdc": cursorRule("alwaysApply: true"),
        ".cursor/rules/b.mdc": cursorRule("alwaysApply: true"),
      },
    ],
    ["CTX-06", { "a/AGENTS.md": "x\n".repeat(499) }, { "a/AGENTS.md": "x\n".repeat(501) }],
    ["CTX-08", { ".cursorrules": "", "a/AGENTS.md": "" }, { ".cursorrules": "" }],
    [
      "AGT-02",
      { ".claude/agents/a.md": "\uFEFF---\r\nname: a\r\ndescription: b\r\n---\r\n" },
      { ".claude/agents/a.md": "---\nname: a\ndescription:\n---\n" },
    ],
    ["HKS-01", { ".claude/settings.json": { hooks: {} } }, { ".claude/settings.json": { permissions: {} } }],
    [
      "HKS-02",
      { ".cursor/hooks.json": { version: 1, hooks: { stop: [{ command: "x" }] } } },
      { ".cursor/hooks.json": { hooks: { stop: [{ command: "x" }] } } },
    ],
    ["HKS-05", claudeHook('"$CLAUDE_PROJECT_DIR"/bin/stop'), claudeHook("sh bin/gone")],
    ["SNS-01", { "a/a_test.go": "" }, { "package.json": { scripts: { test: "echo no test specified" } } }],
    ["CI-02", { ".gitlab-ci.yml": "script: pytest" }, { ".gitlab-ci.yml": "image: ubuntu-latest" }],
    ["CI-04", { ".husky/pre-commit": "" }, { ".husky/_/h": "" }],
    ["HYG-03", { ".env.example": "" }, { "api/.env.local": "" }],
    ["HYG-06", { "src/a.js": token }, { "AGENTS.md": token }],
    ["HYG-07", { "pom.xml": "" }, { "go.mod": "", "yarn.lock": "" }],
    ["HYG-08", { ".mcp.json": { env: { apiKey: "${KEY}", monkey: "a" } } }, { ".mcp.json": { env: { apiKey: "a" } } }],
  ])("%s tells a passing case from a near miss", (id, good, bad) => {
    expect([passes(good, id), passes(bad, id)]).toEqual([true, false]);
  });

  test("the gaps name what the next level needs, with the most valuable check first", () => {
    const { level } = scoreRepository(folderWith(ladderUpTo(2)).root);

    expect(level.nextLevelGaps).toEqual(["sensors ≥ 60%", "ci ≥ 50%"]);
    expect(level.nextLevelChecks.slice(0, 2)).toEqual(["SNS-01", "SNS-02"]);
  });

  test.each([
    [
      "SNS-01",
      { "build.gradle.kts": 'testImplementation("org.junit.jupiter:junit-jupiter")' },
      "junit in build.gradle.kts",
    ],
    ["SNS-01", { "phpunit.xml.dist": "" }, "(phpunit.xml.dist)"],
    ["SNS-02", { "Cargo.toml": "" }, "Linter: the project has this (Cargo.toml)"],
    ["SNS-01", { "manage.py": "" }, "(manage.py)"],
    ["SNS-04", { "build.gradle": 'id "com.diffplug.spotless"' }, "spotless in build.gradle"],
    ["SNS-01", { "composer.json": "{}" }, "Set up a test runner"],
  ])("%s fails for %j, with a remedy that says %s", (id, files, words) => {
    const check = scoreRepository(folderWith(files).root).checks.find((each) => each.id === id);
    expect(check).toMatchObject({ passed: false, remediation: expect.stringContaining(words) });
  });

  test("an overlay is scored as if it were written, on a walk that is reused", () => {
    const { root } = folderWith({ ...ladderUpTo(0), "AGENTS.md": "Short." });
    const scan = scanRepository(root);
    const overlay = new Map([["AGENTS.md", ladderUpTo(1)["AGENTS.md"]]]);

    expect(scoreRepository(root, { scan, overlay }).score.earned).toBe(21);
    expect(scoreRepository(root, { scan }).score.earned).toBe(18);
  });

  test("links are followed inside the repository, but not out of it or in a circle", () => {
    const folder = folderWith({ "docs/a.md": "" });
    fs.symlinkSync(folder.at("docs"), folder.at("alias"), "junction");
    fs.symlinkSync(folder.root, folder.at("docs/loop"), "junction");
    fs.symlinkSync(folderWith({ "b.md": "" }).root, folder.at("outside"), "junction");

    expect(scanRepository(folder.root)).toEqual({ files: ["alias/a.md", "docs/a.md"], gaps: [] });
  });
});

describe("overrides", () => {
  const scoreWith = (overrides) =>
    scoreRepository(folderWith({ ...ladderUpTo(4), ".harness-score.json": overrides }).root);

  test("a check that is off leaves both sides of the fraction", () => {
    expect(scoreWith({ rules: { "ci-04": "OFF", "HYG-05": "off" } }).score).toMatchObject({ earned: 95, max: 103 });
  });

  test("with no hooks the level is capped", () => {
    expect(scoreWith({ extends: ["no-hooks"] }).level).toMatchObject({ index: 3, capped: true });
  });

  test.each([
    [{ rules: { "HYG-04": "off" } }, /cannot be off/],
    [{ rules: { "CTX-99": "off" } }, /not a check/],
    [{ rule: {} }, /not a known key/],
  ])("%j is refused", (overrides, message) => {
    expect(() => scoreWith(overrides)).toThrow(message);
  });
});

describe("the command", () => {
  test("it scores the whole repository from a subfolder, and holds a level", () => {
    const repository = createRepository(ladderUpTo(3));
    const result = repository.harness(["score", "--min-level", "4"], { cwd: "test" });

    expect(result.status).toBe(1);
    expect(result.stdout).toMatch(/█+░*.*\n[\s\S]*L3 Sensing, 83\/108[\s\S]*L4 needs hooks ≥ 70%/);
    expect(repository.harness(["score", "--min-level", "3", "--quiet"])).toMatchObject({ status: 0, output: "" });
  });

  test("it writes a badge and a Markdown report", () => {
    const folder = folderWith(ladderUpTo(1));
    folder.harness(["score", "--badge", "out/badge.svg", "--md", "out/score.md"]);

    expect(folder.read("out/badge.svg")).toContain(">L1 Documented<");
    expect(folder.read("out/score.md")).toContain("| CTX-01 Instructions for agents | pass | 4/4 |");
  });

  test("--no-regression catches a deleted guard that keeps L4, even when the check is turned off with it", () => {
    const folder = folderWith(ladderUpTo(4));
    folder.write({ "base.json": folder.harness(["score", "--json"]).stdout });
    const ratchet = ["score", "--diff", "base.json", "--min-level", "4", "--json"];
    expect(folder.harness([...ratchet, "--no-regression"]).status).toBe(0);

    folder.write({ ".claude/settings.json": { hooks: { PostToolUse: hook("node hooks/format.cjs") } } });
    expect(folder.harness(ratchet).status).toBe(0);

    folder.write({ ".harness-score.json": { rules: { "HKS-03": "off" } } });
    const result = folder.harness([...ratchet, "--no-regression"]);
    expect(result.status).toBe(1);
    expect(result.json().diff).toMatchObject({ regressions: ["HKS-03"], presetChanged: true });
  });

  test("--prove tells a guard from a hook that allows everything, and leaves the score alone", () => {
    const folder = folderWith(ladderUpTo(4));
    const prove = () => folder.harness(["score", "--prove", "--json"]);
    expect(prove().json().proof).toMatchObject({ ok: true, enforced: 14, claimed: 14 });

    folder.write({ "hooks/guard.cjs": "" });
    const result = prove();
    expect([result.status, result.json().score.earned]).toEqual([1, 97]);
    expect(result.json().proof.checks.filter(({ status }) => status !== "enforced")).toMatchObject([{ id: "HKS-03" }]);
  });

  test("without --prove no hook is run", () => {
    const folder = folderWith({ ".claude/settings.json": { hooks: { Stop: hook("echo > ran") } } });
    folder.harness(["score"]);
    expect(folder.exists("ran")).toBe(false);
  });

  test.each([
    [["--min-level", "5"], "not a level"],
    [["--no-regression"], "needs --diff"],
    [["--diff", "none.json"], "no such file"],
    [["nowhere"], "not a folder"],
  ])("%j exits 2", (args, message) => {
    const result = folderWith({}).harness(["score", ...args]);
    expect([result.status, result.stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
