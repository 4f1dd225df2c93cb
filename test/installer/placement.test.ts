import fs from "node:fs";
import { expect, test } from "vitest";
import { previewInProcess } from "../support/install.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";

const noticedPaths = async (root) => (await previewInProcess(root)).notices.map(({ path }) => path);

test("a folder that differs from ours only in letter case is named, and one that is spelt the same is not", async () => {
  expect(await noticedPaths(createRepository({ "Docs/a.md": "a\n", "Docs/b.md": "b\n" }).root)).toEqual(["Docs"]);
  expect(await noticedPaths(createRepository({ "docs/a.md": "a\n", "src/agents.md": "b\n" }).root)).toEqual([]);
});

test.skipIf(process.platform !== "linux")("so is a file, where the two can stand side by side", async () => {
  expect(await noticedPaths(createRepository({ "agents.md": "Ours.\n" }).root)).toEqual(["agents.md"]);
});

test("in a subfolder of a repository, the install says that CI will not find the workflow", async () => {
  const repository = createRepository({ "api/main.txt": "a\n" });
  expect(await noticedPaths(repository.at("api"))).toEqual([".github/workflows/harness.yml"]);
});

test("the home folder is refused, and a new folder in it is not", () => {
  const home = openFolder(temporaryFolder());
  const env = { HOME: home.root, USERPROFILE: home.root };

  expect(home.harness(["--yes"], { env })).toMatchObject({ status: 2, stderr: expect.stringContaining("home folder") });
  expect(fs.readdirSync(home.root)).toEqual([]);
  expect(home.harness(["shop", "--yes"], { env }).status).toBe(0);
});
