import { expect, test } from "vitest";
import { configWith } from "../../src/project/config/index.ts";
import { createRepository } from "../support/repository.ts";
import { gatedRepository, places, STAGED } from "./support.ts";

/** A repository whose one gate is this Node script. In it, `files` are the script's arguments. */
function withGate(script, files = {}, settings = {}, fields = {}) {
  const teamGates = { house: { run: "node house.cjs", files: ["src"], ...settings } };
  const code = `const fs = require("node:fs");\nconst files = process.argv.slice(2);\n${script}\n`;
  return gatedRepository("house", { "house.cjs": code, ...files }, { teamGates, gates: {}, ...fields });
}

const NO_TODOS = `const results = files.flatMap((uri) => fs.readFileSync(uri, "utf8").split("\\n").flatMap((text, index) =>
  text.includes("TODO") ? { ruleId: "todo", message: { text: "Finish it" }, locations: [
    { physicalLocation: { artifactLocation: { uri }, region: { startLine: index + 1 } } }] } : []));
console.log("> banner\\n" + JSON.stringify({ version: "2.1.0", runs: [{ results }] }));
process.exitCode = results.length > 0 ? 1 : 0;`;

test("it is given the changed files that it is for, as arguments and never as shell text", async () => {
  const script = 'fs.writeFileSync("given.json", JSON.stringify(files));';
  const repository = withGate(
    script,
    { "src/old.js": "" },
    { run: "node house.cjs; # then nothing\n", files: ["src", "-*"] },
  );
  const names = ["-rf", "src/$(touch made).js", "src/a b;touch made"];
  repository.write(Object.fromEntries([...names, "README.md"].map((name) => [name, "new"])));
  repository.git("add", "--all");

  expect(await repository.check(STAGED)).toMatchObject({ id: "house", status: "pass", checked: 3 });
  expect(JSON.parse(repository.read("given.json"))).toEqual(["./-rf", ...names.slice(1)]);
  expect(repository.exists("made")).toBe(false);

  repository.commit();
  expect((await repository.check(STAGED)).status).toBe("skip");
});

test("a non-zero exit is a finding that blocks unless told otherwise, and that no baseline takes", async () => {
  const failing = (gates) => withGate('console.error("No GPL."); process.exit(3);', { "src/a.js": "" }, {}, { gates });
  const repository = failing({});
  await repository.accept();

  expect(await repository.check()).toMatchObject({
    status: "fail",
    findings: [{ file: "src/a.js", message: expect.stringContaining("No GPL.") }],
  });
  expect((await failing({ house: "warn" }).check()).status).toBe("warn");
  expect(await failing({ house: "off" }).check()).toBeUndefined();
});

test("SARIF gives a finding for each result, and the baseline holds the old ones", async () => {
  const repository = withGate(NO_TODOS, { "src/a #1.js": "// TODO old\n" });
  expect(places(await repository.check())).toEqual(["src/a #1.js:1"]);

  await repository.accept();
  repository.write({ "src/a #1.js": "// TODO new\n// TODO old\n" });
  expect(places(await repository.check())).toEqual(["src/a #1.js:1"]);

  repository.write({ "src/a #1.js": "\n// TODO old\n" });
  expect((await repository.check()).status).toBe("pass");
});

test.each([
  ["a crash", 'process.kill(process.pid, "SIGKILL");', {}, "crashed"],
  ["a timeout", "setInterval(() => {}, 1000);", { timeoutSeconds: 1 }, "did not finish in 1 seconds"],
  ["a missing program", "", { run: "no-such-program" }, "could not be started"],
])("%s is an error, even in a gate that only warns", async (_, script, settings, reason) => {
  const repository = withGate(script, { "src/a.js": "" }, settings, { gates: { house: "warn" } });
  expect(await repository.check()).toMatchObject({ status: "error", reason: expect.stringContaining(reason) });
});

test("a partly staged file is checked as it is staged, with the installed packages and git at hand", async () => {
  const script = `require("rules"); require("node:child_process").execSync("git diff --cached --stat");\n${NO_TODOS}`;
  const repository = withGate(script, { ".gitignore": "node_modules\n" });
  repository.write({ "node_modules/rules/index.js": "", "src/a.js": "// TODO\n", "src/b.js": "" });
  repository.git("add", "--all");
  repository.write({ "src/a.js": "", "src/b.js": "// TODO\n" });

  const report = await repository.check(STAGED);
  expect(report).toMatchObject({ status: "fail", checked: 2 });
  expect(places(report)).toEqual(["src/a.js:1"]);
  expect([repository.read("src/b.js"), repository.exists("node_modules/rules/index.js")]).toEqual(["// TODO\n", true]);
});

test("a gate's name may not be one of ours, and a mode needs a gate", () => {
  expect(() => configWith({ teamGates: { secrets: { run: "true" } } })).toThrow("teamGates.secrets is a name of ours");
  expect(() => configWith({ gates: { house: "block" } })).toThrow("gates.house is not a known key");
});

test("an install runs none, keeps its mode, and pre-approves no check that would; the commit hook then runs it", () => {
  const repository = createRepository({ "house.cjs": 'require("node:fs").writeFileSync("ran", ""); process.exit(1);' });
  repository.configure({ teamGates: { house: { run: "node house.cjs" } }, gates: { secrets: "block", house: "warn" } });
  repository.install("--gates", "+layers");

  expect(repository.exists("ran")).toBe(false);
  expect(repository.read(".harness/config.yaml")).toContain("house: warn");
  expect(repository.read(".claude/settings.json")).not.toContain("cli check --staged");
  expect(repository.tryCommit().output).toContain("house");

  repository.install("--gates", "-house");
  expect(
    repository
      .cli(["check", "--json"])
      .json()
      .gates.map(({ id }) => id),
  ).not.toContain("house");
  expect(repository.cli(["check", "house", "--format", "sarif"]).stdout).toContain("house/failed");
});
