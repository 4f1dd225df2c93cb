// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the clients' own ways of naming a variable
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { screenCredentials } from "../../src/installer/clients/mcp/credentials.ts";
import { CLIENT_IDS } from "../../src/project/config/answers.ts";
import { TOKEN } from "../hooks/support.ts";
import { installInProcess, previewInProcess, uninstallInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";

const LIST = ".agents/mcp.json";
const DB = { command: "node", args: ["db.js"], env: { DB_TOKEN: "${DB_TOKEN}", MODE: "ro" } };
const DOCS = {
  type: "http",
  url: "https://docs.test/mcp",
  headers: { Authorization: "Bearer ${DOCS_TOKEN}", "X-Team": "${TEAM}", "X-Client": "shop" },
};

async function preview(mcpServers, agents = CLIENT_IDS.join(",")) {
  const repository = createRepository({ [LIST]: { mcpServers } });
  const { changes, notices } = await previewInProcess(repository.root, { agents, level: "2" });
  const text = (file) => changes.find(({ path }) => path === file)?.after.bytes.toString() ?? "";

  return { text, json: (file) => JSON.parse(text(file)), notes: notices.map(({ message }) => message).join("\n") };
}

test("each client gets the listed servers in its own form, with its way of naming variables", async () => {
  const { text, json, notes } = await preview({ db: DB, docs: DOCS });

  expect(json(".mcp.json").mcpServers).toEqual({ db: { type: "stdio", ...DB }, docs: DOCS });
  expect(json(".cursor/mcp.json").mcpServers).toMatchObject({
    db: { env: { DB_TOKEN: "${env:DB_TOKEN}", MODE: "ro" } },
    docs: { url: DOCS.url, headers: { Authorization: "Bearer ${env:DOCS_TOKEN}" } },
  });
  expect(parseToml(text(".codex/config.toml")).mcp_servers).toEqual({
    db: { command: "node", args: ["db.js"], env: { MODE: "ro" }, env_vars: ["DB_TOKEN"] },
    docs: {
      url: DOCS.url,
      bearer_token_env_var: "DOCS_TOKEN",
      http_headers: { "X-Client": "shop" },
      env_http_headers: { "X-Team": "TEAM" },
    },
  });
  expect(json(".gemini/settings.json").mcpServers).toEqual({
    db: DB,
    docs: { httpUrl: DOCS.url, headers: DOCS.headers },
  });
  expect(json("opencode.json").mcp).toMatchObject({
    db: { type: "local", command: ["node", "db.js"], environment: { DB_TOKEN: "{env:DB_TOKEN}" } },
    docs: { type: "remote", headers: { Authorization: "Bearer {env:DOCS_TOKEN}" } },
  });
  expect(json(".pi/mcp.json").mcpServers.db).toEqual(DB);
  expect(text(".dsh/harness-mcp.patch.yml")).toContain(`!!js '"Bearer " + (process.env.DOCS_TOKEN || "")'`);
  expect(notes).not.toContain("MCP");
});

test.each([
  [{ command: "db", args: ["--host", "${DB_HOST}"] }, "cannot put DB_HOST into a command line"],
  [{ command: "db", env: { API_KEY: "${SHOP_KEY}" } }, "can set API_KEY only from the variable of that name"],
  [{ url: DOCS.url, headers: { Authorization: "Token ${T}" } }, "cannot join text and a variable"],
  [{ type: "sse", url: "https://docs.test/events" }, "does not speak SSE"],
  [{ ...DOCS, headersHelper: "./sign.sh" }, 'has no setting like "headersHelper"'],
])("a server that Codex cannot express is left out of its file, with the reason: %#", async (server, reason) => {
  const { text, json, notes } = await preview({ odd: server }, "claude,codex");

  expect(text(".codex/config.toml")).not.toContain("odd");
  expect(json(".mcp.json").mcpServers.odd).toMatchObject(server);
  expect(notes).toContain(`the MCP server odd does not reach Codex, which ${reason}`);
});

test("a default is kept where the client knows defaults, and is reported elsewhere", async () => {
  const { json, notes } = await preview({ db: { command: "db", env: { PORT: "${PORT:-5432}" } } }, "claude,cursor");

  expect(json(".mcp.json").mcpServers.db.env.PORT).toBe("${PORT:-5432}");
  expect(json(".cursor/mcp.json").mcpServers.db.env.PORT).toBe("${env:PORT}");
  expect(notes).toContain("db needs PORT set for Cursor");
});

test.each([
  { env: { ANYTHING: TOKEN } },
  { env: { DB_PASSWORD: "hunter2" } },
  { env: { SHOP_TOKEN: "${SHOP_TOKEN:-hunter2}" } },
  { env: { DATABASE_URL: "postgres://shop:hunter2@db.test/shop" } },
  { headers: { "X-Api-Key": "hunter2" } },
  { headers: { "X-Login": "Bearer hunter2" } },
  { args: ["--api-key", "hunter2"] },
  { args: ["--token=hunter2"] },
  { args: ["-e", "SHOP_SECRET=hunter2"] },
  { args: ["--header", "Authorization: Bearer hunter2"] },
  { url: "https://docs.test/mcp?apiKey=hunter2" },
  { url: `https://docs.test/s/${TOKEN.slice(4)}/mcp` },
  { extras: { oauth: { clientSecret: "hunter2" } } },
])("a literal credential is held back: %#", (fields) => {
  const { server, remark } = screenCredentials({ name: "shop", transport: "stdio", ...fields });

  expect(remark).toContain("credential");
  expect(JSON.stringify([server, remark])).not.toMatch(new RegExp(`hunter2|${TOKEN.slice(4)}`));
});

test.each([
  { env: { MAX_TOKENS: "4000", AUTH_MODE: "device", GOOGLE_APPLICATION_CREDENTIALS: "./keys/dev.json" } },
  { env: { DATABASE_URL: "postgres://shop:${DB_PASSWORD}@db.test/shop" } },
  { args: ["-y", "@shop/mcp@latest", "--api-key", "${SHOP_KEY}", "-e", "GITHUB_TOKEN", "--no-auth", "serve"] },
  { args: ["--header", "Authorization: Bearer ${SHOP_TOKEN}", "--token=${SHOP_TOKEN}"] },
  { url: "https://docs.test/model-context-protocol-server/mcp?key=${KEY}&read_only=true" },
])("a look-alike is copied as it is: %#", (fields) => {
  const server = { name: "shop", transport: "stdio", ...fields };

  expect(screenCredentials(server)).toEqual({ server });
});

test("servers join the team's own, follow the list, and leave without a trace", async () => {
  const codex = '# Ours\nmodel = "big"\n\n[mcp_servers.own]\ncommand = "own"\n';
  const repository = createRepository({ [LIST]: { mcpServers: { db: DB, docs: DOCS } }, ".codex/config.toml": codex });
  const servers = () => parseToml(repository.read(".codex/config.toml")).mcp_servers;

  await installInProcess(repository.root, { agents: "codex", level: "2", track: "pro" });
  expect(Object.keys(servers()).sort()).toEqual(["db", "docs", "harness", "own"]);

  repository.write({ [LIST]: { mcpServers: { db: { command: "db", env: { A: "1", B: "${B}" } } } } });
  await installInProcess(repository.root);
  expect(servers().db).toEqual({ command: "db", env: { A: "1" }, env_vars: ["B"] });
  expect(servers().docs).toBeUndefined();

  await uninstallInProcess(repository.root);
  expect(repository.read(".codex/config.toml")).toBe(codex);
});

test("a server with neither a command nor a url stops the run, by name", async () => {
  await expect(preview({ db: { args: [] } })).rejects.toThrow("mcpServers.db needs either a command or a url");
});
