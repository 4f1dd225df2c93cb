import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { npm } from "../support/npm.ts";
import { createRepository, openFolder, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";
import { plantedKey, snapshot } from "../support/tree.ts";

/** The project's files as they are now, in a git repository of their own with no node_modules and no dist. */
function freshClone() {
  const clone = createRepository();
  const files = openFolder(PACKAGE_ROOT)
    .git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    .split("\0");

  for (const file of files.filter((each) => each && fs.existsSync(path.join(PACKAGE_ROOT, each)))) {
    fs.cpSync(path.join(PACKAGE_ROOT, file), clone.at(file));
  }
  clone.commit();
  return clone;
}

function expectToWorkFrom(specifier) {
  const prefix = openFolder(temporaryFolder());
  prefix.write({ "package.json": { private: true } });
  npm(prefix.root, `install "${specifier}"`);

  const files = { "package.json": { name: "shop" } };
  const [repository, reference] = [createRepository(files), createRepository(files)];
  const flags = ["--yes", "--track", "pro", "--starters", "--agents", "claude,codex,opencode,pi"];
  const bin = prefix.at("node_modules/create-harness/dist/create-harness.js");

  expect(repository.run(process.execPath, [bin, ...flags])).toMatchObject({ status: 0 });
  expect(repository.run(process.execPath, [bin, "query", "sql", "select 41 + 1"]).stdout).toContain("42");

  // Equal bundles also show that the build is reproducible.
  reference.harness(flags);
  const skip = /^\.git$|installed-profiles|^\.harness\/local$/;
  expect(snapshot(repository.root, { skip })).toEqual(snapshot(reference.root, { skip }));

  prefix.remove("node_modules");
  expect(repository.tryCommit().status).toBe(0);
  repository.write({ "key.txt": plantedKey() });
  expect(repository.tryCommit().status).toBe(1);
}

test("the packed product installs a harness that works without it", { timeout: 600_000 }, () => {
  const clone = freshClone();
  npm(clone.root, "ci --ignore-scripts");
  npm(clone.root, "pack");

  expectToWorkFrom(clone.at(fs.readdirSync(clone.root).find((file) => file.endsWith(".tgz"))));
});

test("so does the product installed from a git URL", { timeout: 600_000 }, () => {
  expectToWorkFrom(`git+${pathToFileURL(freshClone().root)}`);
});

test("the bundles hold only ASCII, since the loader does not decode them", () => {
  const bundles = openFolder(path.join(PACKAGE_ROOT, "dist/runtime"));
  const names = fs.readdirSync(bundles.root);

  expect(names).toContain("guard");
  expect(names.filter((name) => /\P{ASCII}/u.test(bundles.read(name)))).toEqual([]);
});
