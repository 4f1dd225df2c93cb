import path from "node:path";
import { describe, expect, test } from "vitest";
import { recordSessionStart, recordStop } from "../../src/runtime/records/sessions.ts";
import { scoreTier } from "../../src/runtime/records/traces/tiers.ts";
import { readTranscript } from "../../src/runtime/records/traces/transcript.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";
import { EVENT_LOG, handoffNote, proRepository, taskFile } from "./support.ts";

const TASK = ".harness/tasks/T-1.md";

describe("tiers", () => {
  const minimal = { summary: "Added search", outcome: "completed" };
  const standard = { ...minimal, agent: "a", actions: ["b"], read: ["real"], changed: ["none"], errors: "none" };
  const detailed = { ...standard, decisions: ["c"], friction: "none", duration: 0, tokens: 5 };

  test.each([
    [{ summary: "Too short", outcome: "completed" }, 0],
    [{ summary: "<what was done>", outcome: "completed" }, 0],
    [minimal, 1],
    [{ ...standard, agent: "TBD" }, 1],
    [{ ...standard, read: ["invented"] }, 1],
    [standard, 2],
    [{ ...detailed, tokens: undefined, notes: "Fewer tokens. The cause is unknown." }, 2],
    [{ ...detailed, tokens: undefined, notes: "Token count unavailable" }, 3],
    [detailed, 3],
  ])("%j is at tier %i", (trace, tier) => {
    expect(scoreTier(trace, (file) => file === "real").tier).toBe(tier);
  });

  test("the intake's lane sets the tier to reach, and the trace cannot lower it", async () => {
    const repository = proRepository({ "a.js": "" });
    const { id } = await repository.json`intake --type new_spec --summary Login --lane high-risk`;
    await repository.pro`trace --summary ${"Added a login"} --outcome completed --intake ${id} --lane tiny
      --agent me --actions wrote --read a.js --changed a.js --errors none`;

    const missing = ["decisions", "friction", "duration", "tokens"];
    expect(await repository.json`trace score`).toMatchObject({ exit: 1, tier: 2, required: 3, missing });
  });
});

test("context scoring compares what was read with what the lane needs", async () => {
  const repository = proRepository({ "ARCHITECTURE_INVARIANTS.md": "", "docs/adr.yaml": "" });
  await repository.pro`story add --id US-1 --title A --lane high-risk`;
  await repository.pro`trace --summary x --story US-1 --changed a.js --read ./docs\\adr.yaml,.harness/runtime/main`;

  expect(await repository.json`trace context`).toMatchObject({
    exit: 1,
    phase: "implementation",
    must: { met: ["docs/adr.yaml"], missing: ["ARCHITECTURE_INVARIANTS.md", ".harness/stories/US-1.yaml"] },
    overRead: [".harness/runtime/main"],
  });

  await repository.pro`trace --summary x --lane tiny --outcome completed --read docs/adr.yaml`;
  expect(await repository.json`trace context`).toMatchObject({ exit: 0, phase: "trace", overRead: ["docs/adr.yaml"] });
});

describe("handoffs", () => {
  test("each becomes one trace, with or without a hook, however the file is saved", async () => {
    const text = taskFile({ note: handoffNote("First half works") + handoffNote("Second half works") });
    const repository = proRepository({ [TASK]: text });
    expect((await repository.json`query traces`).rows).toHaveLength(2);
    const log = repository.read(EVENT_LOG);

    repository.write({ [TASK]: text.replace("in_progress", "done").replaceAll("\n", "\r\n") });
    recordStop({ project: repository.project(), client: "cursor", sessionId: "s" });

    expect(repository.read(EVENT_LOG)).toBe(log);
    expect((await repository.json`query intakes`).rows).toMatchObject([{ lane: "normal", summary: "Add search" }]);
  });

  test("filling in a note revises its trace, and a high-risk one can reach tier 3", async () => {
    const repository = proRepository({ "a.js": "", [TASK]: taskFile({ lane: "high-risk", note: handoffNote() }) });
    expect(await repository.json`trace score`).toMatchObject({ exit: 1, tier: 1 });

    const more = "- Agent: me\n- Files changed: `a.js`\n- Decisions: no index\n- Errors: none\n- Friction: none\n";
    repository.write({ [TASK]: taskFile({ lane: "high-risk", note: handoffNote(undefined, more) }) });
    expect((await repository.json`query traces`).rows).toMatchObject([{ tier: 3, tokens: null }]);
    expect(await repository.json`trace verify`).toMatchObject({ ok: true, checked: 2 });
  });
});

describe("tokens", () => {
  const jsonLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  const claude = (id, minute, input, output, read = 0, write = 0) => ({
    type: "assistant",
    timestamp: new Date(minute * 60_000).toISOString(),
    message: {
      id,
      model: "big-20260101",
      usage: {
        input_tokens: input,
        output_tokens: output,
        cache_read_input_tokens: read,
        cache_creation_input_tokens: write,
      },
    },
  });
  const codex = (input, cached, output) => ({
    type: "event_msg",
    payload: {
      type: "token_count",
      info: { total_token_usage: { input_tokens: input, cached_input_tokens: cached, output_tokens: output } },
    },
  });

  function reading(files) {
    const folder = openFolder(temporaryFolder());
    folder.write(files);
    return readTranscript(folder.at("s.jsonl"));
  }

  test("Claude Code's repeated lines count once, its subagents count, and idle time does not", () => {
    const lines = [claude("a", 0, 10, 1, 500, 40), claude("a", 1, 10, 90, 500, 40), claude("b", 600, 2, 3, 540)];
    const files = {
      "s.jsonl": `${jsonLines(lines)}{"torn`,
      "s/subagents/agent-1.jsonl": jsonLines([claude("c", 2, 7, 7)]),
    };

    const usage = { "big-20260101": { input: 19, output: 100, cacheRead: 1040, cacheWrite: 40 } };
    expect(reading(files)).toEqual({ usage, seconds: 120 });
  });

  test("Codex's running totals are split by model, with the cached part taken out of the input", () => {
    const turn = (model) => ({ type: "turn_context", payload: { model } });
    const empty = { type: "event_msg", payload: { type: "token_count", info: null } };
    const lines = [turn("one"), empty, codex(100, 60, 10), codex(100, 60, 10), turn("two"), codex(250, 160, 30)];

    expect(reading({ "s.jsonl": jsonLines(lines) }).usage).toEqual({
      one: { input: 40, output: 10, cacheRead: 60, cacheWrite: 0 },
      two: { input: 50, output: 20, cacheRead: 100, cacheWrite: 0 },
    });
  });

  test("a transcript that is missing or counts nothing gives no reading", () => {
    expect(reading({})).toBeUndefined();
    expect(reading({ "s.jsonl": jsonLines([{ type: "user" }, claude("a", 0, 0, 0)]) })).toBeUndefined();
  });

  test("each trace gets what its session used since the one before, at the configured prices", async () => {
    const prices = { big: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 } };
    const repository = proRepository({ [TASK]: taskFile({ note: handoffNote("A teammate's work") }) }, { prices });
    const folder = openFolder(temporaryFolder());
    const session = {
      project: repository.project(),
      client: "claude",
      sessionId: "s",
      transcriptPath: path.join(folder.root, "s.jsonl"),
    };
    const lines = [];

    function stopAfter(line, done) {
      if (done) repository.write({ [TASK]: repository.read(TASK) + handoffNote(done) });
      lines.push(line);
      folder.write({ "s.jsonl": jsonLines(lines) });
      recordStop(session);
      recordStop(session);
    }

    recordSessionStart(session);
    stopAfter(claude("a", 0, 1000, 0));
    stopAfter(claude("b", 2, 0, 2000, 100_000, 4000), "The first part works");
    stopAfter(claude("c", 5, 500, 100), "The second part works");
    stopAfter(claude("d", 6, 0, 1000));

    const { rows } = await repository.json`query traces`;
    expect(rows.map(({ tokens, duration }) => [tokens, duration])).toEqual([
      [600, 180],
      [107_000, 120],
      [null, null],
    ]);

    // 1000 × 3 + 2000 × 15 + 100,000 × 0.3 + 4000 × 3.75 = 78,000; 500 × 3 + 100 × 15 = 3000; 1000 × 15 = 15,000.
    expect(await repository.json`query cost`).toMatchObject({
      rows: [
        { agent: null, tokens: null, costUsd: null },
        { agent: "claude", lane: "normal", runs: 2, costUsd: 0.081 },
        { agent: "claude", lane: "(no trace)", costUsd: 0.015 },
      ],
      summary: { runs: 4, priced: 3, coverage: 0.75, tokens: 108_600, costUsd: 0.096 },
    });
  });

  describe("of two sessions in one checkout", () => {
    const HANDOFFS = { one: "The search works, and it's quick", two: "The cart works" };

    async function tokensAfter(transcripts) {
      const repository = proRepository({ [TASK]: taskFile() });
      const folder = openFolder(temporaryFolder());
      const sessions = Object.entries(transcripts).map(([sessionId, lines]) => {
        folder.write({ [sessionId]: jsonLines(lines) });
        return { project: repository.project(), client: "claude", sessionId, transcriptPath: folder.at(sessionId) };
      });

      for (const session of sessions) recordSessionStart(session);
      repository.write({ [TASK]: repository.read(TASK) + handoffNote(HANDOFFS.one) + handoffNote(HANDOFFS.two) });
      for (const session of sessions) recordStop(session);

      const { rows } = await repository.json`query traces`;
      const { summary } = await repository.json`query cost`;
      return { byTrace: rows.map(({ tokens }) => tokens).reverse(), total: summary.tokens };
    }

    const command = `task handoff T-1 --done 'The search works,\nand it'\\''s quick'`;
    const one = [claude("a", 0, 100, 0), { message: { content: [{ type: "tool_use", input: { command } }] } }];
    const two = [
      codex(2000, 0, 0),
      { payload: { type: "function_call_output", output: HANDOFFS.one } },
      { payload: { type: "custom_tool_call", input: `+- Done: ${HANDOFFS.two}` } },
    ];

    test("each trace gets those of the session that wrote it, whichever stops first", async () => {
      expect(await tokensAfter({ one, two })).toEqual({ byTrace: [100, 2000], total: 2100 });
      expect(await tokensAfter({ two, one })).toEqual({ byTrace: [100, 2000], total: 2100 });
      expect(await tokensAfter({ one })).toEqual({ byTrace: [100, null], total: 100 });
    });

    test("a trace whose writer no transcript shows gets none", async () => {
      expect(await tokensAfter({ one: [one[0]], two: [two[0]] })).toEqual({ byTrace: [null, null], total: 2100 });
    });
  });

  test("with no price the cost is unknown, and a blended price covers reported tokens", async () => {
    const repository = proRepository();
    await repository.pro`trace --summary x --tokens 250000`;
    expect((await repository.pro`query cost`).stdout).toMatch(/costUsd +unknown/);

    repository.configure({ track: "pro", blendedPrice: 3 });
    expect((await repository.json`query cost`).summary.costUsd).toBe(0.75);
  });
});
