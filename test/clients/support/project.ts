import fs from "node:fs";
import { createRepository } from "../../support/repository.ts";

/** Text that can reach the model in only one way each. */
export const SIGNS = {
  instructions: "Harbour pilots board at the outer buoy.",
  rule: "Lighthouse keepers log every lamp change.",
  skill: "Use when tide tables need to be printed.",
  subagent: "Surveys the harbour wall for cracks.",
  denial: "Flags are raised by the harbour master only",
  finding: "Unexpected debugger statement",
  sessionStart: "guard is on",
  stopRefused: "new problem in the changed files",
};

/** Harmless, so that a client that ignored the guard would do no damage. */
export const FORBIDDEN = "touch flag.txt";

/** Gives src/leak.js a secret by a way that the guard cannot see, so that only the stop hook can object. */
export const PLANT_SECRET = "cp node_modules/seed.txt src/leak.js";

const LINTER = `#!/usr/bin/env node
const file = process.argv.at(-1);
if (require("node:fs").readFileSync(file, "utf8").includes("debugger")) {
  console.log(file + ":1: ${SIGNS.finding}");
  process.exit(1);
}
`;

/** An installed project, in a folder whose name a careless hook command would trip over. */
export function harbourProject(agents, ...flags) {
  const repository = createRepository(
    {
      "package.json": { name: "harbour" },
      "eslint.config.js": "module.exports = [];\n",
      ".gitignore": "node_modules\n",
      "src/index.js": "module.exports = 1;\n",
      "AGENTS.md": `# Harbour\n\n${SIGNS.instructions}\n`,
      "team.yaml": `deny:\n  - command: ${FORBIDDEN}\n    reason: ${SIGNS.denial}\n`,
      ".agents/rules/lamps.md": `${SIGNS.rule}\n`,
      ".agents/skills/tides/SKILL.md": `---\nname: tides\ndescription: ${SIGNS.skill}\n---\n\nPrint them.\n`,
      ".agents/subagents/surveyor.md": `---\nname: surveyor\ndescription: ${SIGNS.subagent}\ntools: Read, Grep\n---\n\nLook.\n`,
    },
    { name: "it's a $harbour é" },
  );

  repository.install("--preset", "team.yaml", "--agents", agents.join(","), ...flags);
  repository.commit("Add the harness");

  const token = ["ghp", "aZ3kQ9mX7vB2nL5cR8tY1wE4uI6oP0sD9fGh"].join("_");
  repository.write({ "node_modules/seed.txt": `module.exports = "${token}";\n` });
  addProgram(repository, "eslint", LINTER);
  return repository;
}

export function addProgram(repository, name, script) {
  repository.write({ [`node_modules/.bin/${name}`]: script });
  fs.chmodSync(repository.at(`node_modules/.bin/${name}`), 0o755);
}

export function occurrences(text, part) {
  return text.split(part).length - 1;
}

/** Claude Code sends the model one hook's refusal twice: as feedback, and as the hook's error. */
export function copiesOfRefusal(client) {
  return client === "claude" ? 2 : 1;
}
