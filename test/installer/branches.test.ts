import fs from "node:fs";
import { expect, test } from "vitest";
import { installInProcess, previewInProcess, uninstallInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const CONFIG = ".harness/config.yaml";
const SETTINGS = ".claude/settings.json";
const FILES = { "package.json": { name: "shop", scripts: { test: "node --test" } } };

const installed = builtOnce(async () => {
  const repository = createRepository(FILES);
  await installInProcess(repository.root);
  repository.commit("Install");
  return repository;
});

/** Two branches that each ran the installer, with the first merged into the second as far as git can. */
async function merged(first, second, edit = () => {}) {
  const repository = await installed();

  for (const [branch, flags] of Object.entries({ first, second })) {
    repository.git("checkout", "-q", "-b", branch, "main");
    await installInProcess(repository.root, flags);
    edit(repository, branch);
    repository.commit(branch);
  }
  expect(repository.run("git", ["merge", "first"]).status).toBe(1);
  return repository;
}

function takeSide(repository, side, files = ["."]) {
  repository.git("checkout", "-q", `--${side}`, "--", ...files);
}

const WAYS = {
  "only the config is settled": (repository) => takeSide(repository, "ours", [CONFIG]),
  "our side is taken": (repository) => takeSide(repository, "ours"),
  "their side is taken and committed": (repository) => {
    takeSide(repository, "theirs");
    repository.commit("Merge");
  },
};

const CHANGES = [
  [
    { preset: "strict", pairMode: "on" },
    { agents: "claude,cursor", track: "pro" },
  ],
  [
    { preset: "strict", agents: "claude,codex", command: ["test=make one"] },
    { preset: "permissive", agents: "claude,cursor", command: ["test=make two"] },
  ],
];

/** What the answers decide. Order does not count in settings, and seeded files are the user's. */
function rendered({ root }) {
  const tree = snapshot(root, { skip: /^\.git$|^docs|installed-profiles|base\.lock|local$/ });
  const sorted = (text) => text.replaceAll(",\n", "\n").split("\n").sort();
  return Object.entries(tree).map(([file, text]) => [file, file.endsWith(".json") ? sorted(text) : text]);
}

test.each(CHANGES.flatMap((flags) => Object.keys(WAYS).map((way) => [...flags, way])))(
  "after branches with %j and %j are merged and %s, a run gives what the config asks for",
  async (first, second, way) => {
    const repository = await merged(first, second);
    WAYS[way](repository);
    await installInProcess(repository.root);

    const direct = createRepository({ ...FILES, [CONFIG]: repository.read(CONFIG) });
    await installInProcess(direct.root);
    expect(rendered(repository)).toEqual(rendered(direct));
    expect((await previewInProcess(repository.root)).changes).toEqual([]);

    await uninstallInProcess(repository.root);
    const left = Object.keys(snapshot(repository.root, { skip: /^\.git$|^\.harness$/ }));
    expect(left).toEqual(["package.json"]);
    expect(fs.existsSync(repository.at(".harness/runtime"))).toBe(false);
  },
);

test("a git conflict that holds the user's own rules on both sides is theirs to settle", async () => {
  const repository = await merged({ preset: "strict" }, { preset: "permissive" }, ({ read, write }, branch) =>
    write({ [SETTINGS]: read(SETTINGS).replace('"deny": [', `$&\n      "Read(${branch})",`) }),
  );
  takeSide(repository, "ours", [CONFIG]);

  await expect(installInProcess(repository.root)).rejects.toMatchObject({
    message: "it has git conflict markers",
    details: { file: SETTINGS },
  });
});

test("the user's line in a git conflict between two of ours is kept", async () => {
  const flags = (name) => ({ command: [`test=make ${name}`] });
  const repository = await merged(flags("one"), flags("two"), ({ read, write }) =>
    write({ "AGENTS.md": read("AGENTS.md").replace("<!-- create-harness:end", "Our own rule.\n\n$&") }),
  );
  takeSide(repository, "theirs", [CONFIG]);
  await installInProcess(repository.root);

  expect(repository.read("AGENTS.md")).toMatch(/make one[\s\S]*Our own rule/);
  expect(repository.read("AGENTS.md")).not.toMatch(/make two|^={7}/m);
});
