// Stands in for Claude Code. Each call plays the next session of sessions.json, and is recorded in calls.json.
// A session may have: write (files), run (Node's arguments), turns, unguarded, signal (for its caller), hang, answer.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const at = (name) => path.join(process.env.STAND_INS, name);
const read = (name) => JSON.parse(fs.readFileSync(at(name), "utf8"));
const emit = (event) => console.log(JSON.stringify(event));

const calls = read("calls.json");
const session = read("sessions.json")[calls.length];
const ran = session.run && spawnSync(process.execPath, session.run, { encoding: "utf8" }).stderr;
const call = { args: process.argv.slice(2), cwd: process.cwd(), prompt: fs.readFileSync(0, "utf8"), pid: process.pid };
fs.writeFileSync(at("calls.json"), JSON.stringify([...calls, { ...call, ran }]));

if (!session.unguarded) emit({ type: "system", hook_event: "SessionStart", output: "The standard guard is on." });

for (let turn = 0; turn < (session.turns ?? 1); turn++) {
  const block = { type: "tool_use", id: `t${turn}`, name: "Read", input: { file_path: "README.md" } };
  emit({ type: "assistant", message: { content: [block] } });
}
for (const [file, text] of Object.entries(session.write ?? {})) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

if (session.signal) process.kill(process.ppid, session.signal);
if (session.hang) setTimeout(() => {}, 120_000);
else emit({ type: "result", subtype: "success", structured_output: session.answer });
