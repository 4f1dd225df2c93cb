import { expect, test } from "vitest";
import { dimensionOf, ITEMS, WEIGHTS } from "../../src/runtime/pro/specs/interview/checklist.ts";
import { RUNNERS } from "../../src/runtime/pro/specs/scaffold/stubs.ts";
import { programFor } from "../pro/support.ts";
import { openFolder, PACKAGE_ROOT } from "../support/repository.ts";

const page = openFolder(PACKAGE_ROOT).read("docs/spec-engine.md").replace(/ +/g, " ");

test("the page has every weight, item, runner and command", () => {
  for (const [name, weight] of Object.entries(WEIGHTS.existing)) {
    const items = ITEMS.filter((item) => dimensionOf(item) === name).map((item) => `\`${item.split(".")[1]}\``);
    expect(page).toContain(`| ${name} | ${WEIGHTS.new[name] ?? 0} | ${weight} | ${items.join(", ")} |`);
  }
  for (const runner of RUNNERS) expect(page).toContain(`\`${runner}\``);

  const spec = programFor(PACKAGE_ROOT).commands.find((command) => command.name() === "spec");
  const names = spec.commands.map((command) => command.name()).filter((name) => !["new", "list"].includes(name));
  for (const name of names) expect(page).toContain(`| \`spec ${name} `);
});
