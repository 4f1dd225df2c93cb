import { expect, test } from "vitest";
import { suppressionAt } from "../../src/runtime/gates/engine/suppression.ts";
import { gatedRepository } from "./support.ts";

const NAMES = ["security", "eval", "semgrep:rules.no-eval"];

test.each([
  ["run(); // harness-ignore eval: the text is ours", "suppressed"],
  ["  # Harness-Ignore Security: 우리 코드\nrun()", "suppressed"],
  ["{/* harness-ignore secrets, eval: ours */}\nrun()", "suppressed"],
  ["run(); // harness-ignore eval:ours", "suppressed"],
  ["run(); // harness-ignore semgrep:rules.no-eval: ours", "suppressed"],
  ["run(); // harness-ignore eval", "lacks a reason"],
  ["run(); // harness-ignore eval because", "lacks a reason"],
  ["run(); // harness-ignore semgrep:rules.no-eval", "lacks a reason"],
  ["run(); /* harness-ignore eval: */ more();", "lacks a reason"],
  ["<!-- harness-ignore eval: -->\nrun()", "lacks a reason"],
  ["run(); // harness-ignore evaluate: another rule", "none"],
  ["other(); // harness-ignore eval: for that line\nrun()", "none"],
  ["// harness-ignore eval: too far\n\nrun()", "none"],
])("%j is %s", (text, expected) => {
  const lines = text.split("\n");
  expect(suppressionAt(lines, lines.length, NAMES)).toBe(expected);
});

test("a suppressed finding is counted, and one without a reason says what it lacks", async () => {
  const code = "eval(a); // harness-ignore eval: a is ours\r\neval(b); // harness-ignore eval:\r\n";
  const report = await gatedRepository("security", { "a.js": code }).check();

  expect(report).toMatchObject({ status: "fail", suppressed: 1, findings: [{ line: 2 }] });
  expect(report.findings[0].message).toContain("write the reason too");
});
