import { describe, expect, test } from "vitest";
import { gatedRepository, standIns, TREE } from "./support.ts";

const REPORT = "reports/mutation/mutation.json";
const STRYKER = { "stryker.config.json": {}, "a.js": "" };
const report = (...statuses) => ({ files: { "a.js": { mutants: statuses.map((status) => ({ status })) } } });

function writes(file, content) {
  const folder = `fs.mkdirSync(path.dirname("${file}"), { recursive: true })`;
  return `const fs = require("fs"), path = require("path"); ${folder}; fs.writeFileSync("${file}", '${JSON.stringify(content)}');`;
}

describe.skipIf(process.platform === "win32")("with stand-ins for the tools", () => {
  test("Stryker's score is held to the threshold", async () => {
    standIns({ stryker: writes(REPORT, report("Killed", "Timeout", "Survived", "NoCoverage", "CompileError")) });

    const failed = await gatedRepository("mutation", STRYKER).check(TREE, true);
    const passed = await gatedRepository("mutation", STRYKER, { mutation: { threshold: 50 } }).check(TREE, true);

    expect([failed.status, passed.status]).toEqual(["fail", "pass"]);
    expect(failed.findings[0].message).toContain("2 of 4 mutants (50%)");
  });

  test("a crash is an error, even with a good report left from before", async () => {
    standIns({ stryker: "process.exitCode = 1" });
    const repository = gatedRepository("mutation", { ...STRYKER, [REPORT]: report("Killed") });

    expect((await repository.check(TREE, true)).status).toBe("error");
  });

  test("mutmut's score comes from its exported counts", async () => {
    const { calls } = standIns({
      mutmut: writes("mutants/mutmut-cicd-stats.json", { killed: 5, survived: 2, no_tests: 3 }),
    });
    const repository = gatedRepository("mutation", { "api/pyproject.toml": "[tool.mutmut]\n", "api/a.py": "" });

    expect(await repository.check(TREE, true)).toMatchObject({
      status: "fail",
      findings: [{ file: "api/pyproject.toml" }],
    });
    expect(calls()).toEqual(["run", "export-cicd-stats"]);
  });

  test.each([
    ["no config", { "pyproject.toml": "" }, {}, "neither Stryker nor mutmut is configured"],
    ["no tool", STRYKER, {}, "stryker.config.json: stryker is not installed"],
    ["no mutant", STRYKER, { stryker: writes(REPORT, report()) }, "stryker.config.json: no mutant was tested"],
  ])("%s is a skip", async (_, files, tools, reason) => {
    standIns(tools);
    expect(await gatedRepository("mutation", files).check(TREE, true)).toMatchObject({ status: "skip", reason });
  });
});
