import { expect, test } from "vitest";
import { parse } from "yaml";
import { DEFAULT_GATE_IDS } from "../../src/project/config/gates.ts";
import { configWith } from "../../src/project/config/index.ts";
import { PROVIDER_FORMATS } from "../../src/project/secrets/formats.ts";
import { javascriptAuditors } from "../../src/runtime/gates/deps/javascript.ts";
import { otherAuditors } from "../../src/runtime/gates/deps/others.ts";
import { allGates } from "../../src/runtime/gates/index.ts";
import { SECURITY_RULES } from "../../src/runtime/gates/security/rules.ts";
import { WEAKENINGS } from "../../src/runtime/gates/tests/weakening.ts";
import { openFolder, PACKAGE_ROOT } from "../support/repository.ts";

const { read } = openFolder(PACKAGE_ROOT);
const page = read("docs/gates.md");

/** The cells of the first table after a heading, less its head. */
function rowsUnder(heading) {
  const [table] = page.slice(page.indexOf(`# ${heading}\n`)).match(/^(\|.*\n)+/m);
  const rows = table.trim().split("\n").slice(2);
  return rows.map((row) => row.match(/[^|]+/g).map((cell) => cell.trim().replaceAll("`", "")));
}

test("the manual lists every gate, security rule and audit tool", () => {
  const gates = allGates(configWith({})).map((gate) => [
    gate.id,
    DEFAULT_GATE_IDS.includes(gate.id) ? "yes" : "no",
    gate.summary,
  ]);
  const tools = new Set([...javascriptAuditors, ...otherAuditors].map(({ tool }) => tool));

  expect(rowsUnder("Gates").map((row) => row.slice(0, 3))).toEqual(gates);
  expect(rowsUnder("security").map(([rule]) => rule)).toEqual(SECURITY_RULES.map(({ rule }) => rule));
  expect(rowsUnder("deps").map(([, tool]) => tool)).toEqual([...tools]);
});

test("the manual lists every kind of weakening", () => {
  const listed = read("docs/tests-gate.md").match(/(?<=^\| `)[a-z]+-[a-z-]+(?=` )/gm);
  expect(listed).toEqual([...WEAKENINGS]);
});

test("the manual lists every provider's rule", () => {
  const secrets = read("docs/secrets.md");
  expect(PROVIDER_FORMATS.filter(({ rule }) => !secrets.includes(`\`${rule}\``))).toEqual([]);
});

test("the manual's settings are valid", () => {
  const examples = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => parse(text));

  expect(examples.length).toBeGreaterThan(1);
  for (const fields of examples) expect(configWith(fields)).toMatchObject(fields);
});
