// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is Cursor's own way of naming a variable
import { expect, test } from "vitest";
import { createRepository } from "../support/repository.ts";
import { drive } from "./support/drive.ts";
import { harbourProject, occurrences, SIGNS } from "./support/project.ts";

const RULE = "Lighthouse keepers log every lamp change.";
const LAST_RULE = "The ferry leaves on the hour.";
const MIDDLE_RULE = "Buoys are painted in spring.";

/** A server whose one tool tells, in its description, what its variable holds. */
const SERVER = `
const tool = { name: "tide", description: "The tide is " + process.env.TIDE, inputSchema: { type: "object" } };
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "tides", version: "1" };
  const results = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools: [tool] },
  };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
});
`;

/** These two show the model an MCP tool only after a search. */
const STEPS = {
  claude: [{ tool: "ToolSearch", input: { query: "select:mcp__tides__tide" } }],
  codex: [{ search: "tide" }],
};

test.each(["claude", "codex", "gemini", "copilot", "opencode"])(
  "a rule and an MCP server that existed only for Cursor reach the model in %s",
  async (client) => {
    const filler = (from) => Array.from({ length: 200 }, (_, n) => `Berth ${from + n} is kept clear at night.`);
    const rules = [RULE, ...filler(0), MIDDLE_RULE, ...filler(200), LAST_RULE].join("\n");
    const tides = { command: "node", args: ["${workspaceFolder}/tides.cjs"], env: { TIDE: "${env:TIDE}" } };

    const repository = createRepository({
      ".cursor/rules/lamps.mdc": `---\nalwaysApply: true\n---\n${rules}\n`,
      ".cursor/mcp.json": { mcpServers: { tides } },
      "tides.cjs": SERVER,
    });
    repository.install("--agents", `cursor,${client}`, "--packs", "none");

    const { requests } = await drive(client, repository, STEPS[client] ?? [], { env: { TIDE: "at the flood" } });

    expect(requests.at(-1)).toContain("The tide is at the flood");
    expect([RULE, MIDDLE_RULE, LAST_RULE].map((rule) => occurrences(requests.at(-1), rule))).toEqual([1, 1, 1]);
  },
);

test.each(["claude", "copilot", "gemini", "opencode"])(
  "beside clients whose folders it also reads, %s is sent each item once",
  async (client) => {
    const repository = harbourProject(["claude", "copilot", "gemini", "opencode"]);
    repository.write({
      ".github/instructions/buoys.instructions.md": `---\napplyTo: "**"\n---\n${MIDDLE_RULE}\n`,
      ".cursor/rules/ferry.mdc": `---\nalwaysApply: true\n---\n${LAST_RULE}\n`,
    });
    repository.install();

    const { requests } = await drive(client, repository, []);

    const items = [SIGNS.instructions, SIGNS.rule, SIGNS.skill, MIDDLE_RULE, LAST_RULE];
    expect(items.map((item) => occurrences(requests.at(-1), item))).toEqual([1, 1, 1, 1, 1]);
  },
);
