import { parse as parseToml } from "@decimalturn/toml-patch";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { TOOLS } from "../../src/ecosystem/tools/index.ts";
import { clientChoices } from "../../src/installer/clients/index.ts";
import { CLIENT_IDS } from "../../src/project/config/answers.ts";
import { describeError } from "../../src/project/errors.ts";
import { TIMEOUT_SECONDS } from "../../src/runtime/hooks/events.ts";
import { createRepository, openFolder, PACKAGE_ROOT } from "../support/repository.ts";
import { plan } from "./support.ts";

const ALL = { agents: [...CLIENT_IDS] };
const frontMatter = ({ content }) => parseYaml(content.split("---\n")[1]);

test.each([
  "---\ndescription: Style: the short way\nglobs: **/*.{ts,tsx}, docs/**\n---\n\nBe brief.\n",
  '\uFEFF---\r\ndescription: "Style: the short way"\r\nglobs:\r\n  - "**/*.{ts,tsx}"\r\n  - docs/**\r\n---\r\nBe brief.\r\n',
])("a scoped rule reaches each client in its own form, however it was saved: %#", (text) => {
  const files = plan(ALL, { ".agents/rules/style.md": text });

  expect(frontMatter(files[".claude/rules/style.md"]).paths).toEqual(["**/*.{ts,tsx}", "docs/**"]);
  expect(frontMatter(files[".github/instructions/style.instructions.md"]).applyTo).toBe("**/*.ts,**/*.tsx,docs/**");
  expect(files[".cursor/rules/style.mdc"]).toMatchObject({
    source: ".agents/rules/style.md",
    content:
      "---\ndescription: Style: the short way\nglobs: **/*.ts,**/*.tsx,docs/**\nalwaysApply: false\n---\n\nBe brief.\n",
  });
  expect(files[".harness/rules.md"].content).toContain("`.agents/rules/style.md`: `**/*.{ts,tsx}`, `docs/**`");
});

test("a rule with no front matter always applies", () => {
  const files = plan(ALL, { ".agents/rules/plain.md": "Be kind.\n" });

  expect(files[".claude/rules/plain.md"].content).toMatch(/^---\nexcludeAgent:[^:]*---\n\nBe kind.\n$/);
  expect(files[".cursor/rules/plain.mdc"].content).toContain("alwaysApply: true");
  expect(frontMatter(files[".github/instructions/plain.instructions.md"]).applyTo).toBe("**");
  expect(files[".harness/rules.md"].content).toContain("Be kind.");
});

test("a subagent gets no more tools than its source grants", () => {
  const text = "---\nname: scout\ndescription: Looks\ntools: Read, Grep\n---\n\nSay '''hi''' \\ \"there\".\n";
  const files = plan(ALL, { ".agents/subagents/scout.md": text, ".agents/subagents/any.md": "Do it.\n" });

  expect(files[".claude/agents/scout.md"].content).toBe(text);
  expect(frontMatter(files[".cursor/agents/scout.md"]).readonly).toBe(true);
  expect(frontMatter(files[".github/agents/scout.agent.md"]).tools).toEqual(["read", "search"]);
  expect(frontMatter(files[".gemini/agents/scout.md"]).tools).not.toContain("run_shell_command");
  expect(frontMatter(files[".opencode/agents/scout.md"]).permission).toMatchObject({ edit: "deny", bash: "deny" });
  expect(parseToml(files[".codex/agents/scout.toml"].content)).toMatchObject({
    sandbox_mode: "read-only",
    developer_instructions: "Say '''hi''' \\ \"there\".\n",
  });
  expect(frontMatter(files[".gemini/agents/any.md"])).toEqual({ name: "any", description: "any" });
});

test("a skill is copied with the files that it does not name by their full path", () => {
  const files = plan(ALL, {
    ".agents/skills/draw/SKILL.md": "See .agents/skills/draw/far.md and near.md.\n",
    ".agents/skills/draw/far.md": "Far\n",
    ".agents/skills/draw/near.md": "Near\n",
    ".agents/skills/draw/logo.png": [0x89, 0, 0xff],
  });

  const copies = Object.keys(files).filter((file) => file.includes("/skills/"));
  expect(copies).toEqual(["SKILL.md", "logo.png", "near.md"].map((name) => `.claude/skills/draw/${name}`));
  expect(files[".claude/skills/draw/logo.png"].content).toEqual(Buffer.from([0x89, 0, 0xff]));
});

test("workflows become commands, and Gemini is never handed text that it would run", () => {
  const files = plan(ALL, {
    ".agents/workflows/run.md": "---\ndescription: Mine\n---\n\nRun $ARGUMENTS.\n",
    ".agents/workflows/quote.md": "Explain !{date}.\n",
  });

  expect(files[".claude/commands/run.md"].content).toBe("---\ndescription: Mine\n---\n\nRun $ARGUMENTS.\n");
  expect(parseToml(files[".gemini/commands/run.toml"].content).prompt).toBe("Run {{args}}.\n");
  expect(files[".gemini/commands/quote.toml"].content).not.toContain("!{");
  expect(files[".pi/prompts/run.md"].content).toContain("$ARGUMENTS");
});

test.each([
  [".agents/rules/a.md", "---\ndescription: fine\nglobs: 7\n---\n", ".agents/rules/a.md:3: globs must be a list"],
  [".agents/subagents/a.md", "---\nname: a\nname: b\n---\n", ".agents/subagents/a.md:3: it is not valid YAML"],
  [".agents/skills/a/SKILL.md", "---\nname: a\n\nText\n", ".agents/skills/a/SKILL.md:1: its front matter never ends"],
])("broken front matter in %s is named with its line", (file, text, message) => {
  expect(() => plan(ALL, { [file]: text })).toThrow(
    expect.toSatisfy((error) => describeError(error).includes(message)),
  );
});

test("each level adds its own part, and only Pro registers the MCP server", () => {
  const paths = (config) => Object.keys(plan(config)).filter((file) => !file.includes("/commands/"));

  expect(Object.keys(plan({ level: 1 }))).toEqual(["CLAUDE.md"]);
  expect(paths({ level: 3 })).toEqual(["CLAUDE.md"]);
  expect(paths({})).toEqual(["CLAUDE.md", ".claude/settings.json"]);
  expect(paths({ track: "pro" })).toContain(".mcp.json");
});

test("permissive does not fail closed, and the status line is opt-in", () => {
  const settings = (config) => JSON.stringify(plan(config)[".claude/settings.json"]);

  expect(settings({})).toContain("onFailure");
  expect(settings({ preset: "permissive" })).not.toContain("onFailure");
  expect(settings({})).not.toContain("status-line");
  expect(settings({ statusLine: true })).toContain("hook claude status-line");
});

test("with every client chosen, an edit to a source is drift until the next run, and uninstall leaves nothing", () => {
  const repository = createRepository({ "CLAUDE.md": "See @./AGENTS.md\n", ".agents/rules/mine.md": "One\n" });
  repository.install("--agents", CLIENT_IDS.join(","), "--track", "pro");
  expect(repository.read("CLAUDE.md")).toBe("See @./AGENTS.md\n");
  expect(repository.harness(["--check"]).status).toBe(0);

  repository.write({ ".agents/rules/mine.md": "Two\n" });
  expect(repository.harness(["--check"]).status).toBe(1);
  repository.install();
  for (const copy of [".claude/rules/mine.md", ".cursor/rules/mine.mdc", ".harness/rules.md"]) {
    expect(repository.read(copy)).toContain("Two");
  }

  repository.harness(["uninstall", "--yes"]);
  expect(repository.git("status", "--porcelain")).toBe(" M .agents/rules/mine.md\n");
});

test("the docs list every client, time limit, formatter and linter", () => {
  const docs = openFolder(PACKAGE_ROOT);
  const row = (label) => docs.read("docs/hooks.md").match(new RegExp(`^\\| ${label}.*`, "m"))[0];
  const programs = (form) => TOOLS.filter((tool) => tool[form]).map(({ id }) => `\`${id}\``);

  expect(clientChoices.map(({ id }) => id)).toEqual(CLIENT_IDS);
  for (const { title } of clientChoices) expect(docs.read("docs/clients.md")).toContain(`\n| ${title} `);
  for (const [event, seconds] of Object.entries(TIMEOUT_SECONDS)) expect(row(`\`${event}`)).toContain(`| ${seconds} s`);
  expect(row("Formatters").match(/`[^`]+`/g)).toEqual(programs("format"));
  expect(row("Linters").match(/`[^`]+`/g)).toEqual(programs("lint"));
});
