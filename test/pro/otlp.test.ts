import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ago, plantedToken, proRepository } from "./support.ts";

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^(OTEL|LANGFUSE)_|_PROXY$/i.test(name)) vi.stubEnv(name, undefined);
});

/** A collector on loopback that gives `answers` in turn, and then takes everything. */
async function collector(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { spans } = JSON.parse(body).resourceSpans[0].scopeSpans[0];
    requests.push({ url: request.url, headers: request.headers, body, spans });

    const [status, answer = "{}", headers = {}] = answers.shift() ?? [200];
    response.writeHead(status, headers).end(answer);
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}`, requests };
}

function withTraces(count) {
  const repository = proRepository();
  for (let n = 0; n < count; n++) repository.log("trace", { id: `TR-${n}`, summary: `Work ${n}`, created: ago(0) });
  return repository;
}

test("there is no default destination, and Langfuse has no default host", async () => {
  const repository = withTraces(1);
  vi.stubEnv("LANGFUSE_PUBLIC_KEY", "public");
  vi.stubEnv("LANGFUSE_SECRET_KEY", "secret");

  expect((await repository.pro`export otlp`).stderr).toContain("nowhere to send");
  expect((await repository.pro`export otlp --langfuse`).stderr).toContain("LANGFUSE_BASE_URL");
});

test("a trace goes once, as OTLP JSON, without its secrets or a made-up count", async () => {
  const repository = proRepository();
  const { url, requests } = await collector();
  const token = plantedToken();
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", `${url}/base/`);
  vi.stubEnv("OTEL_EXPORTER_OTLP_HEADERS", "x-team=a%20b=, x-other=1");
  await repository.pro`trace --summary ${`${"x ".repeat(90)}${token}`} --errors ${token} --changed ${token} --outcome failed --duration 90`;

  await repository.pro`export otlp --dry-run`;
  expect(requests).toEqual([]);
  expect(await repository.json`export otlp`).toMatchObject({ exit: 0, sent: 1 });
  expect(await repository.json`export otlp`).toMatchObject({ exit: 0, sent: 0 });

  expect(requests).toMatchObject([{ url: "/base/v1/traces", headers: { "x-team": "a b=" } }]);
  const [{ body, spans }] = requests;
  expect(spans).toMatchObject([{ traceId: expect.stringMatching(/^[\da-f]{32}$/), status: { code: 2 } }]);
  expect(BigInt(spans[0].endTimeUnixNano) - BigInt(spans[0].startTimeUnixNano)).toBe(90_000_000_000n);
  expect(body).not.toContain(token.slice(4, 14));
  expect(body).not.toMatch(/tokens|usage|cost/);
});

test("Langfuse gets its path, Basic auth, the ingestion version and a generation for each model", async () => {
  const repository = withTraces(1);
  const usage = { big: { input: 1, output: 2, cacheRead: 3, cacheWrite: 0 } };
  repository.log("session", { client: "claude", session: "s", usage });
  const { url, requests } = await collector();
  vi.stubEnv("LANGFUSE_BASE_URL", url);
  vi.stubEnv("LANGFUSE_PUBLIC_KEY", "pk");
  vi.stubEnv("LANGFUSE_SECRET_KEY", "sk");
  await repository.pro`export otlp`;

  const headers = { authorization: `Basic ${btoa("pk:sk")}`, "x-langfuse-ingestion-version": "4" };
  expect(requests).toMatchObject([{ url: "/api/public/otel/v1/traces", headers }]);

  const [root, generation] = requests[0].spans;
  const details = generation.attributes.find(({ key }) => key === "langfuse.observation.usage_details");
  expect(generation.parentSpanId).toBe(root.spanId);
  expect(JSON.parse(details.value.stringValue)).toMatchObject({ input: 1, cache_read_input_tokens: 3, total: 6 });
});

test("an export goes through HTTP_PROXY with its login, unless NO_PROXY names the host", async () => {
  const [direct, proxy] = [await collector(), await collector()];
  vi.stubEnv("HTTP_PROXY", proxy.url.replace("//", "//me:p%40ss@"));
  vi.stubEnv("NO_PROXY", "localhost,127.0.0.1:1");

  await withTraces(1).pro`export otlp --endpoint ${direct.url}`;
  const headers = { "proxy-authorization": `Basic ${btoa("me:p@ss")}` };
  expect(proxy.requests).toMatchObject([{ url: `${direct.url}/v1/traces`, headers }]);
  expect(direct.requests).toEqual([]);

  vi.stubEnv("NO_PROXY", "localhost, 127.0.0.1");
  await withTraces(1).pro`export otlp --endpoint ${direct.url}`;
  expect([proxy.requests.length, direct.requests.length]).toEqual([1, 1]);
});

test("for https the proxy is asked for a tunnel, and is not shown the destination's headers", async () => {
  const [direct, proxy] = [await collector(), await collector()];
  const tunnels = [];
  proxy.server.on("connect", ({ url, headers }, socket) => {
    tunnels.push([url, headers["x-key"]]);
    socket.end("HTTP/1.1 407 Login needed\r\n\r\n");
  });
  vi.stubEnv("https_proxy", proxy.url);
  vi.stubEnv("OTEL_EXPORTER_OTLP_HEADERS", "x-key=1");

  const { stderr } = await withTraces(1).pro`export otlp --endpoint ${direct.url.replace("http", "https")}`;

  expect(stderr).toContain("the proxy answered 407");
  expect(tunnels[0]).toEqual([new URL(direct.url).host, undefined]);
});

test("large traces are split over requests that Langfuse takes", async () => {
  const repository = proRepository();
  const changed = Array.from({ length: 2000 }, (_, n) => `src/file-${n}.ts`);
  for (let n = 0; n < 80; n++) repository.log("trace", { id: `TR-${n}`, summary: "Work", changed, created: ago(0) });
  const { url, requests } = await collector();

  expect((await repository.json`export otlp --endpoint ${url}`).sent).toBe(80);
  expect(requests.map(({ spans }) => spans.length)).toEqual([40, 40]);
});

test("429 and 503 are tried again with the same spans", async () => {
  const { url, requests } = await collector([429, "", { "retry-after": "0" }], [503]);

  expect(await withTraces(2).json`export otlp --endpoint ${url}`).toMatchObject({ exit: 0, sent: 2 });
  expect(requests.map(({ body }) => body)).toEqual(Array(3).fill(requests[0].body));
});

test.each([
  ["500", [500]],
  ["401", [401]],
  ["a long Retry-After", [429, "", { "retry-after": "3600" }]],
  ["a redirect", [307, "", { location: "/elsewhere" }]],
  ["a sign-in page", [200, "<html>"]],
])("after %s it stops, and the next run sends only what is left", async (_, answer) => {
  const repository = withTraces(250);
  const { url, requests } = await collector([200], answer);

  expect((await repository.pro`export otlp --endpoint ${url}`).status).toBe(2);
  expect((await repository.json`query stats`).summary).toMatchObject({ exported: 200, pendingExport: 50 });
  expect((await repository.json`export otlp --endpoint ${url}`).sent).toBe(50);
  expect(requests.map(({ spans }) => spans.length)).toEqual([200, 50, 50]);
});

test("a partial success is reported and not sent again, while another destination still gets everything", async () => {
  const repository = withTraces(3);
  const first = await collector([200, '{"partialSuccess":{"rejectedSpans":"2","errorMessage":"too old"}}']);
  const second = await collector();

  expect(await repository.json`export otlp --endpoint ${first.url}`).toMatchObject({
    exit: 1,
    rejected: 2,
    messages: ["too old"],
  });
  expect((await repository.json`export otlp --endpoint ${first.url}`).sent).toBe(0);
  expect((await repository.json`export otlp --endpoint ${second.url}`).sent).toBe(3);
});
