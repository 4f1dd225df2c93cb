import { expect, test } from "vitest";
import { drive } from "./support/drive.ts";
import { harbourProject, PLANT_SECRET } from "./support/project.ts";

test("Claude Code calls a gate over MCP and gets a planted finding", async () => {
  const check = { tool: "mcp__harness__check_secrets", input: {} };
  const steps = [{ shell: PLANT_SECRET }, check, { shell: "rm src/leak.js" }];

  const run = await drive("claude", harbourProject(["claude"], "--track", "pro"), steps);

  expect(run.after(check)).toMatch(/"status":"fail".*"file":"src\/leak.js","line":1/);
});

test.each(["claude", "codex"])("a handoff in %s becomes a trace with the tokens of its transcript", async (client) => {
  const repository = harbourProject([client], "--track", "pro");
  const { id } = repository.cli(["task", "new", "Chart the bay", "--json"]).json();
  const handoff = `node .harness/cli task handoff ${id} --outcome partial --done "Half of the bay is charted"`;

  await drive(client, repository, [
    { shell: handoff, tokens: 1000 },
    { say: "Done.", tokens: 2000 },
  ]);

  // Each of the two answers also reports one token of output.
  expect(repository.cli(["query", "traces", "--json"]).json().rows).toMatchObject([{ agent: client, tokens: 3002 }]);
});
