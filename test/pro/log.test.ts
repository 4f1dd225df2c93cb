import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { appendEvent, appendEventOrFail } from "../../src/project/event-log.ts";
import { readDigest } from "../../src/runtime/records/digest.ts";
import { readEvents } from "../../src/runtime/records/log.ts";
import { PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";
import { EVENT_LOG, proRepository } from "./support.ts";

const WRITER = `
  import fs from "node:fs";
  import { addTrace } from "./src/runtime/records/traces/record.ts";

  const [root, name] = process.argv.slice(2);
  for (let n = 0; n < 60; n++) {
    if (name === "doomed" && n === 30) {
      const write = fs.writeSync;
      fs.writeSync = (descriptor, bytes, ...rest) => {
        // Only a line of the log starts with a line end.
        if (bytes[0] !== 10) return write(descriptor, bytes, ...rest);
        write(descriptor, bytes.subarray(0, bytes.length / 2));
        process.kill(process.pid, "SIGKILL");
      };
      require("node:module").syncBuiltinESMExports();
    }
    const { id } = addTrace(root, { summary: name + " " + n, notes: "é".repeat(n * 150) });
    fs.appendFileSync(root + "/" + name + ".acknowledged", id + "\\n");
  }`;

test("eight writers at once, one killed in mid-line, lose no acknowledged event and keep the chain whole", async () => {
  const repository = proRepository();
  const outfile = path.join(temporaryFolder(), "writer.cjs");
  buildSync({
    stdin: { contents: WRITER, resolveDir: PACKAGE_ROOT },
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    outfile,
  });

  const names = ["doomed", "a", "b", "c", "d", "e", "f", "g"];
  await Promise.all(names.map((name) => once(spawn(process.execPath, [outfile, repository.root, name]), "exit")));

  const acknowledged = names.flatMap((name) => repository.read(`${name}.acknowledged`).trim().split("\n"));
  const logged = [...readEvents(repository.root)].map(({ data }) => data.id);
  const lines = repository.read(EVENT_LOG).split("\n").filter(Boolean);

  expect(acknowledged).toHaveLength(7 * 60 + 30);
  expect(logged.sort()).toEqual(acknowledged.sort());
  expect(lines).toHaveLength(acknowledged.length + 1);

  await repository.pro`trace --summary ${"After them all"}`;
  const chain = await repository.json`trace verify`;
  expect(chain).toMatchObject({ ok: true, checked: 451 });
  expect(chain.heads).toHaveLength(1);
});

test("a log that cannot be written fails a command and never a hook", async () => {
  const repository = proRepository();
  repository.write({ ".harness/local": "a file" });

  expect(() => appendEvent(repository.root, "guard", {})).not.toThrow();
  expect((await repository.pro`intake --type maintenance --lane tiny --summary x`).status).toBe(2);
});

test("an event longer than a read, and one with no final line end, are read", () => {
  const { root, at } = proRepository();
  appendEventOrFail(root, "note", { text: "語".repeat(900_000) });
  fs.appendFileSync(at(EVENT_LOG), '{"time": "2026-01-01", "type": "note", "version": 1, "data": {"text": "last"}}');

  expect([...readEvents(root, ["note"])].map(({ data }) => data.text.length)).toEqual([900_000, 4]);
});

test("an event of a newer format is refused", async () => {
  const repository = proRepository();
  repository.write({ [EVENT_LOG]: '{"version":2,"type":"trace"}\n' });

  expect(await repository.pro`query traces`).toMatchObject({ status: 2, stderr: expect.stringContaining("version 2") });
});

test("hooks read only what was appended since the last one, and notice a replaced log", () => {
  const repository = proRepository();
  const learning = (key) => repository.log("learning", { type: "tool", key, insight: key });
  learning("first");
  for (let n = 0; n < 50; n++) repository.log("guard", { n });
  readDigest(repository.root);

  repository.write({ [EVENT_LOG]: repository.read(EVENT_LOG).replaceAll("first", "xxxxx") });
  learning("second");
  expect(Object.keys(readDigest(repository.root).learnings)).toEqual(["tool:first", "tool:second"]);

  repository.remove(EVENT_LOG);
  learning("third");
  expect(Object.keys(readDigest(repository.root).learnings)).toEqual(["tool:third"]);
});

test.each([
  ["changed", (lines) => lines.map((line) => line.replace("Second piece", "Better piece")), 1, /was changed/],
  ["removed", (lines) => lines.filter((line) => !line.includes("Second piece")), 2, /missing/],
  ["moved", (lines) => lines.toReversed(), 2, /missing/],
])("the chain names the first break when a trace is %s", async (_, tamper, index, reason) => {
  const repository = proRepository();
  const ids = [];
  for (const summary of ["First piece", "Second piece", "Third piece"]) {
    ids.push((await repository.json`trace --summary ${summary}`).id);
  }
  repository.write({ [EVENT_LOG]: tamper(repository.read(EVENT_LOG).split("\n")).join("\n") });

  const broken = { id: ids[index], reason: expect.stringMatching(reason) };
  expect(await repository.json`trace verify`).toMatchObject({ exit: 1, broken });
});
