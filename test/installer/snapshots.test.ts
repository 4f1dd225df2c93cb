import fs from "node:fs";
import path from "node:path";
import { diffComm } from "node-diff3";
import { beforeEach, expect, test, vi } from "vitest";
import { openAssets } from "../../src/installer/assets.ts";
import { listStacks } from "../../src/installer/detect/index.ts";
import { previewInProcess } from "../support/install.ts";
import { openFolder, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";

const SNAPSHOTS = path.join(PACKAGE_ROOT, "snapshots");
/** Bundles, and the records that only repeat the other files. */
const BY_NAME_ONLY = /^\.harness\/(cli|runtime\/.*|base\.lock|installed-profiles\.json|.*\.schema\.json)$/;

// Otherwise the package manager of a new project would be whichever this machine has.
beforeEach(() => void vi.stubEnv("npm_config_user_agent", "npm/11"));

const assets = openAssets();
const stacks = listStacks(assets)
  .map(({ id }) => id)
  .filter((id) => id !== "generic");

async function render(files, flags) {
  const folder = openFolder(temporaryFolder());
  folder.write(files);

  const { changes } = await previewInProcess(folder.root, { name: "shop", ...flags }, assets);
  const texts = changes.map(({ path, after }) => [path, BY_NAME_ONLY.test(path) ? "" : after.bytes.toString()]);
  return new Map(texts.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Each file under its name. One that equals an earlier file only says so. */
function print(tree) {
  const sections = [...tree].map(([file, text]) => {
    const [first] = [...tree].find(([, other]) => other === text);
    return text === "" || first === file ? `=== ${file}\n${text}` : `=== ${file} (the same as ${first})\n`;
  });
  return sections.join("\n");
}

function changedLines(before = "", after = "") {
  const chunks = diffComm(before.split("\n"), after.split("\n")).filter((chunk) => !chunk.common);
  const lines = chunks.flatMap(({ buffer1, buffer2 }) => [
    ...buffer1.map((line) => `-${line}`),
    ...buffer2.map((line) => `+${line}`),
  ]);
  return lines.map((line) => `${line}\n`).join("");
}

test("a default install into a small Next.js project", async () => {
  const files = {
    "package.json": {
      scripts: { test: "vitest run", lint: "eslint .", typecheck: "tsc --noEmit", build: "next build" },
      dependencies: { next: "15", react: "19" },
      devDependencies: { typescript: "5", vitest: "3", eslint: "9", prettier: "3" },
    },
    "package-lock.json": {},
    "tsconfig.json": { compilerOptions: { strict: true } },
    "src/app/page.tsx": "export default function Page() {\n  return null;\n}\n",
    "src/app/page.test.tsx": "",
  };

  await expect(print(await render(files, {}))).toMatchFileSnapshot(path.join(SNAPSHOTS, "default.txt"));
});

let generic: Map<string, string>;

test.each(stacks)("what --stack %s changes from the generic stack, in an empty folder", async (stack) => {
  generic ??= await render({}, { stack: "generic" });
  const tree = await render({}, { stack });

  const files = [...new Set([...generic.keys(), ...tree.keys()])].filter((file) => !file.startsWith(".claude/"));
  const differing = files.filter((file) => tree.has(file) && generic.get(file) !== tree.get(file)).sort();
  const differences = new Map(differing.map((file) => [file, changedLines(generic.get(file), tree.get(file))]));

  await expect(print(differences)).toMatchFileSnapshot(path.join(SNAPSHOTS, "stacks", `${stack}.txt`));
});

test("no snapshot is left of a stack that is gone", () => {
  expect(
    fs.readdirSync(path.join(SNAPSHOTS, "stacks")).filter((file) => !stacks.includes(path.parse(file).name)),
  ).toEqual([]);
});
