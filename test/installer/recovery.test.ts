import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { recover } from "../../src/installer/apply/index.ts";
import {
  cleanEnv,
  createRepository,
  openFolder,
  PACKAGE_BIN,
  PACKAGE_ROOT,
  temporaryFolder,
} from "../support/repository.ts";
import { snapshot } from "../support/tree.ts";

const PRELOAD = path.join(PACKAGE_ROOT, "test", "support", "fail-write.cjs");
/** A small upgrade with every kind of write: a file created, updated, deleted and backed up, and a pack updated. */
const UPGRADE = ["--yes", "--force", "--stack", "go", "--agents", "gemini", "--update-packs"];

/** The tree, less what depends on the time of the run, and the bookkeeping that a kill may leave. */
function state(folder) {
  const tree = snapshot(folder.root, { skip: /^\.git$|^\.harness\/local\/(locks|\.gitignore$)/ });
  const files = Object.entries(tree).filter(([file]) => file !== ".harness/local/");
  return JSON.parse(JSON.stringify(Object.fromEntries(files)).replace(/\d{4}-\d\d-\d\dT[\d:.Z-]+/g, "then"));
}

function prepare() {
  const original = openFolder(temporaryFolder());
  original.write({ "team/pack.yaml": "constraints: [Be brief.]\n" });
  original.install("--level", "1", "--packs", "./team");
  original.write({ "team/pack.yaml": "constraints: [Be kind.]\n" });
  original.write({ ".harness/cli": `${original.read(".harness/cli")}// ours\n` });

  const copy = () => {
    const folder = openFolder(temporaryFolder());
    fs.cpSync(original.root, folder.root, { recursive: true });
    return folder;
  };

  const upgraded = copy();
  expect(upgraded.harness(UPGRADE).status).toBe(0);
  return { copy, before: state(original), after: state(upgraded) };
}

function failAt(folder, how, nth, args = UPGRADE) {
  return folder.run(process.execPath, ["--require", PRELOAD, PACKAGE_BIN, ...args], {
    env: { FAIL_WRITE: `${how}:${nth}` },
  });
}

test("killed at every write in turn, a run is recovered to the whole old or the whole new state", {
  timeout: 600_000,
}, async () => {
  const { copy, before, after } = prepare();
  const seen = new Set();

  for (let nth = 1; ; nth++) {
    const folder = copy();
    if (failAt(folder, "kill", nth).status === 0) break;

    const killed = state(folder);
    const half = ![before, after].some(
      (whole) =>
        whole["AGENTS.md"] === killed["AGENTS.md"] && whole[".harness/base.lock"] === killed[".harness/base.lock"],
    );
    await recover(folder.root);

    const recovered = state(folder);
    const isOld = recovered["AGENTS.md"] === before["AGENTS.md"];
    expect(recovered, `write ${nth}`).toEqual(isOld ? before : after);
    seen.add(half ? "half" : isOld ? "old" : "new");
  }
  expect([...seen].sort()).toEqual(["half", "new", "old"]);
});

test("out of disk space at every write in turn, a run exits 2 and has changed nothing", { timeout: 600_000 }, () => {
  const { copy, before } = prepare();
  let failures = 0;

  for (let folder = copy(); ; folder = copy()) {
    const result = failAt(folder, "full", failures + 1);
    if (result.status === 0) break;

    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("Free some disk space") });
    expect(state(folder), `write ${++failures}`).toEqual(before);
  }
  expect(failures).toBeGreaterThan(10);
});

test("after a kill, a read-only run says so, and the next run rolls back, keeps later edits and finishes", () => {
  const repository = createRepository({ "AGENTS.md": "# Ours\n" });
  for (let nth = 90; !repository.read("AGENTS.md").includes("create-harness"); nth += 5)
    failAt(repository, "kill", nth, ["--yes"]);
  repository.write({ "AGENTS.md": `${repository.read("AGENTS.md")}Typed since.\n` });

  expect(repository.harness(["--check"])).toMatchObject({ status: 2, stderr: expect.stringContaining("interrupted") });
  expect(repository.install().stdout).toContain("An interrupted run was rolled back");
  expect(repository.read("AGENTS.md")).toMatch(/^# Ours\n[\s\S]*Typed since/);
  expect(repository.harness(["--check"]).status).toBe(0);
});

test("an uninstall that is killed, and killed again as it rolls back, is finished by the next", {
  timeout: 600_000,
}, () => {
  const { copy } = prepare();

  for (let nth = 1; ; nth += 6) {
    const folder = copy();
    if (failAt(folder, "kill", nth, ["uninstall"]).status === 0) break;

    failAt(folder, "kill", 4, ["uninstall"]);
    folder.harness(["uninstall"]);
    expect(Object.keys(state(folder)), `write ${nth}`).toEqual([
      ".harness/",
      ".harness/cli",
      "team/",
      "team/pack.yaml",
    ]);
  }
});

test("of several runs at once, each either does its whole job or refuses", async () => {
  const repository = createRepository();
  const run = (preset) =>
    new Promise((resolve) => {
      const options = { cwd: repository.root, env: cleanEnv() };
      execFile(process.execPath, [PACKAGE_BIN, "--yes", "--preset", preset], options, (error) =>
        resolve(error?.code ?? 0),
      );
    });

  const statuses = await Promise.all(["strict", "standard", "permissive"].map(run));

  expect(statuses).toContain(0);
  expect(statuses.filter((status) => status !== 0 && status !== 2)).toEqual([]);
  expect(repository.harness(["--check"]).status).toBe(0);
  expect(
    repository
      .harness(["list", "--json"])
      .json()
      .files.filter(({ status }) => status !== "unchanged"),
  ).toEqual([]);
});

test("a run refuses while another live run holds the lock", () => {
  const repository = createRepository();
  repository.write({ [`.harness/local/locks/${process.pid}`]: "" });

  expect(repository.harness(["--yes"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`process ${process.pid}`),
  });
  expect(repository.exists("AGENTS.md")).toBe(false);
});
