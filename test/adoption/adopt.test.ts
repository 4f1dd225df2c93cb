// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the clients' own ways of naming a variable
import fs from "node:fs";
import path from "node:path";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { TOKEN } from "../hooks/support.ts";
import { installInProcess, previewInProcess, uninstallInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";

const DIGEST = ".harness/rules.md";
const cursorRule = (fields, body) => `---\n${fields}\n---\n${body}\n`;
const always = (body) => cursorRule("alwaysApply: true", body);
const skill = (name, more = "") => `---\nname: ${name}\ndescription: Ships it\n${more}---\n\nRun ship.sh.\n`;
const frontMatter = (text) => parseYaml(text.split("---\n")[1]);

/** What an install would write. `files` may be a repository that is already set up. */
async function preview(files, agents, flags = {}) {
  const repository = files.root ? files : createRepository(files);
  const { changes, notices, manifest } = await previewInProcess(repository.root, {
    agents,
    level: "2",
    packs: "none",
    ...flags,
  });
  const written = Object.fromEntries(changes.map(({ path, after }) => [path, after?.bytes.toString() ?? ""]));

  return {
    written,
    manifest,
    holding: (text) => Object.keys(written).filter((file) => written[file].includes(text)),
    notes: notices.map(({ path, message }) => `${path}: ${message}`).join("\n"),
  };
}

function link(repository, file, target) {
  fs.mkdirSync(path.dirname(repository.at(file)), { recursive: true });
  fs.symlinkSync(target, repository.at(file));
}

describe("rules", () => {
  test("a Cursor rule reaches the other clients with its scope, and names its source", async () => {
    const { written, holding } = await preview(
      {
        ".cursor/rules/api.mdc":
          '\uFEFF---\r\ndescription: @api: v2\r\nglobs: "api/**", "*.sql"\r\n---\r\nPage lists.\r\n',
        "web/.cursor/rules/ui.mdc": always("Use [tokens](mdc:web/tokens.md)."),
        "web/.cursor/rules/css.mdc": cursorRule("globs: *.css,web/src/**", "No ids."),
        ".cursorrules": "Be brief.\n",
      },
      "claude,cursor,codex",
    );

    expect(frontMatter(written[".claude/rules/api.md"])).toEqual({
      description: "@api: v2",
      paths: ["api/**", "**/*.sql"],
    });
    expect(frontMatter(written[".claude/rules/web-ui.md"]).paths).toEqual(["web/**"]);
    expect(frontMatter(written[".claude/rules/web-css.md"]).paths).toEqual(["web/**/*.css", "web/src/**"]);
    expect(written[".claude/rules/web-ui.md"]).toContain("[tokens](web/tokens.md)");
    expect(written[".claude/rules/api.md"]).toContain("from .cursor/rules/api.mdc");
    expect(written[".claude/.gitattributes"]).toContain("/rules/api.md linguist-generated");

    expect(written[DIGEST]).toContain("`.cursor/rules/api.mdc`: `api/**`, `**/*.sql`");
    expect(holding("Page lists.")).toEqual([".claude/rules/api.md"]);
    expect(holding("Be brief.")).toEqual([DIGEST, ".claude/rules/cursorrules.md"]);
  });

  test.each([".cursor/rules/db.mdc", ".agents/rules/db.md"])(
    "%s with alwaysApply: false is offered, and is loaded in no session unasked",
    async (file) => {
      const rule = cursorRule("description: Migrations\nalwaysApply: false", "Never drop a column.");
      const { written, holding } = await preview({ [file]: rule }, "claude,cursor,codex");

      expect(holding(`\`${file}\`: Migrations`)).toEqual([DIGEST, ".claude/rules/harness-on-request.md"]);
      expect(holding("Never drop")).toEqual(file.startsWith(".agents") ? [".cursor/rules/db.mdc"] : []);
      expect(written[".cursor/rules/db.mdc"] ?? rule).toContain("alwaysApply: false");
    },
  );

  test("a client gets no copy of what it reads by itself, or in another client's copy", async () => {
    const { holding } = await preview(
      {
        "CLAUDE.md": "@AGENTS.md\n\nAnswer in French.\n",
        ".claude/rules/docs.md": '---\npaths: ["docs/**"]\n---\nWrap at 80.\n',
        ".claude/agents/scout.md": "---\nname: scout\ndescription: Looks\n---\nLook around.\n",
        ".claude/skills/ship/SKILL.md": skill("ship"),
        ".cursor/rules/tabs.mdc": always("Indent with tabs."),
      },
      "claude,cursor,copilot",
    );

    expect(["French", "Look around", "ship.sh"].flatMap(holding)).toEqual([]);
    expect(holding("Wrap at 80")).toEqual([".cursor/rules/docs.mdc"]);
    expect(holding("with tabs")).toEqual([".claude/rules/tabs.md"]);
  });

  test("Claude Code's copy of a rule is hidden from Copilot only where Copilot has the rule already", async () => {
    const files = {
      ".github/instructions/api.instructions.md": '---\napplyTo: "api/**"\n---\nPage lists.\n',
      ".agents/rules/kind.md": "Be kind.\n",
      ".cursor/rules/tabs.mdc": always("Indent with tabs."),
    };
    const hiddenFor = async (agents) => (await preview(files, agents)).holding("excludeAgent:").sort();

    expect(await hiddenFor("claude,copilot")).toEqual(
      ["api", "harness-generic", "kind"].map((name) => `.claude/rules/${name}.md`),
    );
    expect(await hiddenFor("claude")).toEqual([]);
  });

  test("a rule that the team keeps for two clients arrives once, and two of one name both arrive", async () => {
    const { written, holding } = await preview(
      {
        ".cursor/rules/style.mdc": always("# Style\n\n* Indent with tabs."),
        ".github/copilot-instructions.md": "- Indent with tabs.\n",
        ".cursor/rules/tests.mdc": always("Mock nothing."),
        ".claude/rules/tests.md": "Test first.\n",
      },
      "claude,cursor,codex",
    );

    expect(holding("with tabs")).toEqual([DIGEST, ".claude/rules/style.md"]);
    expect(written[DIGEST].match(/with tabs|Mock nothing|Test first/g)).toHaveLength(3);
    expect(holding("Mock nothing")).toContain(".claude/rules/tests-cursor.md");
    expect(holding("Test first")).toContain(".cursor/rules/tests-claude.mdc");
  });

  test("twins that have drifted count as one, and are reported", async () => {
    const lines = ["a", "b", "c", "d", "e"].map((name) => `- Check ${name}.`).join("\n");
    const files = { ".claude/rules/x.md": `${lines}\n`, ".cursor/rules/x.mdc": always(`${lines}\n- Check f.`) };
    const { holding, notes } = await preview(files, "claude,cursor,codex");

    expect(holding("Check a.")).toEqual([DIGEST]);
    expect(notes).toContain(".cursor/rules/x.mdc: not copied, because it is nearly the same as .claude/rules/x.md");
  });

  test("of CLAUDE.md, only what AGENTS.md lacks is carried", async () => {
    const shared = "## Layout\n\nCode is in lib.\n\n";
    const { written } = await preview(
      {
        "AGENTS.md": `# Shop\n\n${shared}`,
        "CLAUDE.md": `# Claude\n\n${shared}## Tone\n\nAnswer in French.\n`,
        "api/CLAUDE.md": "Version every route.\n",
        "web/CLAUDE.md": "# Web\n\nSee AGENTS.md.\n",
      },
      "codex",
    );

    expect(written[DIGEST]).toContain("Answer in French.");
    expect(written[DIGEST]).toContain("`api/CLAUDE.md`: `api/**`");
    expect(written[DIGEST]).not.toMatch(/Code is in lib|web\/CLAUDE/);
  });

  test("a rule that AGENTS.md links to is loaded only as AGENTS.md", async () => {
    const repository = createRepository({ ".agents/rules/base.md": "Be brief.\n" });
    link(repository, "AGENTS.md", ".agents/rules/base.md");
    link(repository, ".github/copilot-instructions.md", "../AGENTS.md");

    expect((await preview(repository, "claude,cursor,codex")).holding("Be brief.")).toEqual(["AGENTS.md"]);
  });
});

describe("skills, subagents and commands", () => {
  test("a subagent gains no tools on its way, and a command reaches a client that has none", async () => {
    const { written } = await preview(
      {
        ".claude/agents/a.md": "---\nname: scout\ndescription: Looks\ndisallowedTools: Write, Edit, Bash\n---\nLook.\n",
        ".claude/commands/git/sync.md": "Sync $ARGUMENTS.\n",
      },
      "codex,gemini",
    );

    expect(parseToml(written[".codex/agents/scout.toml"])).toMatchObject({ name: "scout", sandbox_mode: "read-only" });
    expect(frontMatter(written[".gemini/agents/scout.md"]).tools).not.toContain("write_file");
    expect(parseToml(written[".gemini/commands/git-sync.toml"]).prompt).toBe("Sync {{args}}.\n");
    expect(written[DIGEST]).toContain("`git-sync`: `.claude/commands/git/sync.md`");
  });

  test("a skill that only the user may start stays so in Codex, and gets the fields that Codex needs", async () => {
    const files = { ".claude/skills/ship/SKILL.md": "---\ndisable-model-invocation: true\n---\n# Ship a release\n" };
    const { written } = await preview(files, "codex");

    expect(written[".agents/skills/ship/agents/openai.yaml"]).toContain("allow_implicit_invocation: false");
    expect(frontMatter(written[".agents/skills/ship/SKILL.md"])).toMatchObject({
      name: "ship",
      description: "Ship a release",
    });
  });

  test("skills behind a link from .agents/skills stay the team's", async () => {
    const repository = createRepository({
      "biome.json": { $schema: "https://biomejs.dev/schemas/2.0.0/schema.json" },
      ".claude/skills/ship/SKILL.md": skill("ship"),
      ".claude/skills/ship/logo.png": Buffer.from([0x89, 0, 0xff]),
    });
    link(repository, ".agents/skills", "../.claude/skills");
    const { written, holding } = await preview(repository, "claude,codex", { packs: "core" });

    expect(holding("skills/ship")).toEqual([]);
    expect(written["biome.json"]).toContain(".claude/skills/harness-*");
  });
});

describe("MCP servers", () => {
  test.each([
    [".cursor/mcp.json", { mcpServers: { db: { command: "db", args: ["-q"], env: { K: "${env:K}" } } } }],
    [
      ".vscode/mcp.json",
      '// Ours\n{ "servers": { "db": { "command": "db", "args": ["-q"], "env": { "K": "${env:K}" } }, } }',
    ],
    [".gemini/settings.json", { mcpServers: { db: { command: "db", args: ["-q"], env: { K: "$K" }, trust: true } } }],
    [".codex/config.toml", '[mcp_servers.db]\ncommand = "db"\nargs = ["-q"]\nenv_vars = ["K"]\n'],
    ["opencode.json", { mcp: { db: { type: "local", command: ["db", "-q"], environment: { K: "{env:K}" } } } }],
  ])("a server in %s joins the list and reaches Claude Code", async (file, content) => {
    const { written } = await preview({ [file]: content }, "claude");
    const mcpServers = { db: { command: "db", args: ["-q"], env: { K: "${K}" } } };

    expect(JSON.parse(written[".agents/mcp.json"])).toEqual({ mcpServers });
    expect(JSON.parse(written[".mcp.json"])).toEqual({ mcpServers });
  });

  test("a server that the team keeps for two clients, under two names, is added to neither", async () => {
    const url = "https://docs.test/mcp";
    const { written, notes } = await preview(
      {
        ".mcp.json": { mcpServers: { docs: { type: "http", url } } },
        ".cursor/mcp.json": { mcpServers: { Docs2: { url } } },
      },
      "claude,cursor,codex",
    );

    expect([written[".mcp.json"], written[".cursor/mcp.json"]]).toEqual([undefined, undefined]);
    expect(parseToml(written[".codex/config.toml"]).mcp_servers).toEqual({ docs: { url } });
    expect(notes).not.toContain("in place of ours");
  });
});

test("what is personal, ignored, secret or unreadable is not copied, and the report says why", async () => {
  const repository = createRepository({
    ".gitignore": ".cursor/rules/mine.mdc\n.private\n",
    ".cursor/rules/mine.mdc": always("UNSHARED"),
    ".private/notes.md": "UNSHARED\n",
    "CLAUDE.local.md": "UNSHARED\n",
    ".claude/rules/me.local.md": "UNSHARED\n",
    ".claude/rules/broken.md": "---\npaths: [\nUNSHARED\n",
    ".claude/skills/ship/SKILL.md": skill("ship"),
    ".claude/skills/ship/.env": "UNSHARED=1\n",
    ".claude/skills/ship/test/login.sh": `login ${TOKEN}\n`,
    ".cursor/mcp.json": {
      mcpServers: {
        hub: { command: "hub", env: { HUB_TOKEN: TOKEN } },
        remote: { url: "https://docs.test/mcp", headers: { Authorization: `Bearer ${TOKEN}` } },
        asked: { command: "UNSHARED", args: ["${input:key}"] },
        off: { command: "UNSHARED", disabled: true },
      },
    },
  });
  link(repository, ".claude/skills/ship/notes.md", "../../../.private/notes.md");
  const { written, holding, notes } = await preview(repository, "claude,codex");

  expect([TOKEN, "UNSHARED"].flatMap(holding)).toEqual([]);
  expect(parseToml(written[".codex/config.toml"]).mcp_servers).toEqual({
    hub: { command: "hub", env_vars: ["HUB_TOKEN"] },
  });
  expect(notes).not.toContain(TOKEN);
  for (const reason of [
    /mine\.mdc: .*git ignores it/,
    /me\.local\.md: .*personal.*ship\/\.env, CLAUDE\.local\.md/,
    /broken\.md: .*never ends/,
    /login\.sh: .*line 1 holds a credential/,
    /hub .*Set HUB_TOKEN/,
    /remote .*credential .* headers/,
    /asked .*input:key/,
    /off .*switched off/,
  ]) {
    expect(notes).toMatch(reason);
  }
});

test("the originals remain the source: a change and a deletion follow, and uninstall is exact", async () => {
  const repository = createRepository({
    ".claude/.gitattributes": "*.png binary",
    ".cursor/rules/my rule.mdc": always("One."),
    ".cursor/mcp.json": { mcpServers: { db: { command: "db" } } },
    ".mcp.json": { mcpServers: { own: { command: "own" } } },
    ".claude/skills/ship/SKILL.md": skill("ship"),
    ".claude/skills/ship/ship.sh": "echo ship\n",
  });
  fs.chmodSync(repository.at(".claude/skills/ship/ship.sh"), 0o755);
  repository.commit();
  const pending = async () => (await previewInProcess(repository.root)).changes.map(({ path }) => path);
  const servers = (file) => Object.keys(JSON.parse(repository.read(file)).mcpServers);

  await installInProcess(repository.root, { agents: "claude,cursor,codex", level: "2", packs: "none" });
  expect(await pending()).toEqual([]);
  expect(fs.statSync(repository.at(".agents/skills/ship/ship.sh")).mode & 0o100).toBe(0o100);
  expect(repository.read(".agents/skills/ship/ship.sh")).toBe("echo ship\n");
  expect([servers(".mcp.json"), servers(".cursor/mcp.json")]).toEqual([
    ["own", "db"],
    ["db", "own"],
  ]);
  for (const file of [".claude/rules/my rule.md", ".agents/skills/ship/ship.sh", ".harness/installed-profiles.json"]) {
    expect(repository.git("check-attr", "linguist-generated", file)).toContain(": set");
  }

  const { own } = JSON.parse(repository.read(".cursor/mcp.json")).mcpServers;
  repository.write({ ".cursor/rules/my rule.mdc": always("Two."), ".cursor/mcp.json": { mcpServers: { own } } });
  repository.remove(".claude/skills/ship");
  expect(await pending()).toContain(".claude/rules/my rule.md");

  await installInProcess(repository.root);
  expect(await pending()).toEqual([]);
  expect(repository.read(".claude/rules/my rule.md")).toContain("Two.");
  expect(servers(".mcp.json")).toEqual(["own"]);
  expect([".agents/skills/ship", ".claude/skills/ship"].filter(repository.exists)).toEqual([]);

  await uninstallInProcess(repository.root);
  repository.git("checkout", "--", ".cursor/rules", ".cursor/mcp.json", ".claude/skills");
  expect(repository.git("status", "--porcelain")).toBe("");
});

test("an install that was never asked is offered adoption, and takes it only when told to", async () => {
  const repository = createRepository({ ".cursorrules": "Be brief.\n" });
  await installInProcess(repository.root, { agents: "claude", level: "2", packs: "none", adopt: false });
  expect((await preview(repository, "claude")).notes).not.toContain("--adopt");

  repository.write({ ".harness/config.yaml": repository.read(".harness/config.yaml").replace("adopt: false\n", "") });
  const offered = await preview(repository, "claude");
  expect(offered.holding("Be brief.")).toEqual([]);
  expect(offered.notes).toContain("1 rule from .cursorrules. --adopt");

  expect((await preview(repository, "claude", { adopt: true })).holding("Be brief.")).toHaveLength(1);
});
