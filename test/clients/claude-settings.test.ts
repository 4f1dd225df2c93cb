import { expect, test } from "vitest";
import { drive } from "./support/drive.ts";
import {
  addProgram,
  copiesOfRefusal,
  FORBIDDEN,
  harbourProject,
  occurrences,
  PLANT_SECRET,
  SIGNS,
} from "./support/project.ts";

test.each([
  ["Claude Code started in a subfolder", "claude", "src"],
  ["Copilot, which was not chosen,", "copilot", "."],
  ["Copilot, which was not chosen and started in a subfolder,", "copilot", "src"],
])("%s gets each hook once through Claude's settings", async (_name, client, cwd) => {
  const repository = harbourProject(["claude"]);
  const denied = { shell: FORBIDDEN };
  const edit = { write: "src/pause.js", content: "debugger;\n" };
  const earlyStop = { say: "All done." };
  const plant = { shell: cwd === "." ? PLANT_SECRET : `env -C .. ${PLANT_SECRET}` };

  const run = await drive(client, repository, [denied, edit, plant, earlyStop], { cwd });

  expect(repository.exists(`${cwd}/flag.txt`)).toBe(false);
  expect(run.after(denied)).toContain(SIGNS.denial);
  expect(occurrences(run.requests[0], SIGNS.sessionStart)).toBe(1);
  expect(occurrences(run.after(edit), SIGNS.finding)).toBe(1);
  expect(occurrences(run.after(earlyStop), SIGNS.stopRefused)).toBe(copiesOfRefusal(client));
});

test("Claude Code stays guarded after cd, and cannot read .env by any tool", async () => {
  const repository = harbourProject(["claude"]);
  repository.write({ ".env": "MOORING=north-quay\n" });
  const denied = { shell: FORBIDDEN };
  const reads = [{ read: ".env" }, { shell: "cat ../.env" }];

  const run = await drive("claude", repository, [{ shell: "cd src" }, denied, ...reads, { shell: "touch here.txt" }]);

  expect(repository.exists("src/here.txt")).toBe(true);
  expect(run.after(denied)).toContain(SIGNS.denial);
  expect(run.requests.at(-1)).not.toContain("north-quay");
});

test("Claude Code's own rules stop a force push and let its dry run start", async () => {
  const repository = harbourProject(["claude"]);
  repository.write({ ".harness/cli": "process.stdin.resume();\n" });
  addProgram(repository, "git", '#!/bin/sh\n[ "$1" = push ] && echo "$*" >> pushes.txt\n');
  const steps = ["", " origin main", " --dry-run"].map((end) => ({ shell: `git push --force${end}` }));

  await drive("claude", repository, steps, { programs: repository.at("node_modules/.bin") });

  expect(repository.read("pushes.txt")).toBe("push --force --dry-run\n");
});

test("Claude Code is sent a scoped rule once it reads a matching file, and expands a workflow as a command", async () => {
  const repository = harbourProject(["claude"]);
  repository.write({
    ".agents/rules/scoped.md": "---\nglobs: src/**/*.{js,jsx}\n---\n\nBuoys are painted in spring.\n",
    ".agents/workflows/moor.md": "---\ndescription: Moor a ship\n---\n\nMoor $ARGUMENTS at the north quay.\n",
  });
  repository.install();
  const read = { read: "src/index.js" };

  const run = await drive("claude", repository, [read], { prompt: "/moor the ferry" });

  expect(run.requests[0]).toContain("Moor the ferry at the north quay.");
  expect(run.requests[0]).not.toContain("Buoys are painted");
  expect(run.after(read)).toContain("Buoys are painted");
});
