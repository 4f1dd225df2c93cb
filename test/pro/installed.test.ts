import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { cleanEnv, createRepository } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { EVENT_LOG, handoffNote, plantedToken, taskFile } from "./support.ts";

const installed = builtOnce(() => {
  const repository = createRepository({ "index.js": "export const one = 1;\n" });
  repository.install("--track", "pro");
  return repository;
});

async function listen(repository) {
  const server = spawn(process.execPath, [repository.at(".harness/cli"), "mcp", "--port", "0"], { env: cleanEnv() });
  onTestFinished(() => void server.kill());

  const [line] = await once(server.stdout, "data");
  return new URL(/http\S+/.exec(line)[0]);
}

const TRANSPORTS = {
  stdio: (repository) =>
    new StdioClientTransport({ command: process.execPath, args: [repository.at(".harness/cli"), "mcp"] }),
  http: async (repository) => new StreamableHTTPClientTransport(await listen(repository)),
};

test.each(Object.keys(TRANSPORTS))(
  "over %s, the SDK's client calls a gate and gets a planted finding",
  async (name) => {
    const repository = installed();
    const client = new Client({ name: "test", version: "1" });
    await client.connect(await TRANSPORTS[name](repository));
    onTestFinished(() => client.close());
    const call = async (tool, input) => (await client.callTool({ name: tool, arguments: input })).structuredContent;

    expect((await call("run_all_gates")).ok).toBe(true);

    repository.write({ "leak.js": `\nconst token = "${plantedToken()}";\n` });
    const result = await call("check_secrets");
    expect(result).toMatchObject({ ok: false, gates: [{ status: "fail", findings: [{ file: "leak.js", line: 2 }] }] });
    expect(JSON.stringify(result)).not.toContain(plantedToken());
    expect((await call("get_audit_log", { limit: 1 })).rows).toMatchObject([{ actor: "mcp", rule: "secrets" }]);
    expect(await call("get_traces")).toEqual({ rows: [] });

    for (const [tool, input, message] of [
      ["get_spec", {}, "no specs yet"],
      ["check_layers", { staged: "x" }, "staged must be"],
    ]) {
      const failure = await client.callTool({ name: tool, arguments: input });
      expect(failure).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(message) }] });
    }

    const { resources } = await client.listResources();
    const texts = await Promise.all(
      resources.map(async ({ uri }) => (await client.readResource({ uri })).contents[0].text),
    );
    expect(texts).toEqual([expect.any(String), expect.any(String), expect.stringContaining('"boundaries"')]);
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain("check_ai_antipatterns");
  },
);

test("the HTTP server listens on loopback, and refuses another Host or Origin", async () => {
  const url = await listen(installed());

  async function statusWith(headers) {
    const accepted = { "content-type": "application/json", accept: "application/json, text/event-stream" };
    const sent = request(url, { method: "POST", headers: { ...accepted, ...headers } });
    const [response] = await once(sent.end('{"jsonrpc":"2.0","id":1,"method":"ping"}'), "response");
    return response.resume().statusCode;
  }

  expect(url.hostname).toBe("127.0.0.1");
  expect(await statusWith({ origin: "http://localhost:6274" })).toBe(200);
  expect(await statusWith({ host: "localhost.example.com" })).toBe(403);
  expect(await statusWith({ origin: "https://example.com" })).toBe(403);
  expect(await statusWith({ origin: "null" })).toBe(403);
});

test("Lite to Pro and back loses no record, and the vendored runtime says where SQLite is", () => {
  const repository = createRepository({ "index.js": "export const one = 1;\n" });
  repository.install();
  repository.write({ ".harness/tasks/T-1.md": taskFile({ note: handoffNote("Written while on Lite") }) });
  repository.install("--track", "pro");

  for (const kind of ["story", "decision", "backlog"]) repository.cli([kind, "add", "--title", `Our ${kind}`]);
  const views = () =>
    ["matrix", "decisions", "backlog", "traces"].map((view) => repository.cli(["query", view]).stdout);
  const before = views();
  const log = repository.read(EVENT_LOG);
  expect(before.join("")).toMatch(/Our story.*Our decision.*Our backlog.*Written while on Lite/s);
  expect(repository.cli(["query", "sql", "select 1"]).stderr).toContain("create-harness query sql");

  repository.install("--track", "lite");
  expect(repository.exists(".harness/runtime/mcp")).toBe(false);
  expect(repository.read(EVENT_LOG)).toBe(log);

  repository.install("--track", "pro");
  expect(views()).toEqual(before);
  expect(repository.harness(["query", "sql", "select title from stories"]).stdout).toContain("Our story");
});
