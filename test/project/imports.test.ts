import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "../..");
const RUNTIME = path.join(ROOT, "src/runtime");

const files = readdirSync(RUNTIME, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
const manual = readFileSync(path.join(ROOT, "docs/architecture.md"), "utf8");
const order: string[] = /only from those before it:([^.]+)\./.exec(manual)?.[1]?.match(/[\w-]+/g) ?? [];

function rank(file: string): number {
  const [folder = ""] = path.relative(RUNTIME, file).split(path.sep);
  return order.indexOf(folder);
}

test("the architecture page puts every folder of the runtime in order", () => {
  expect(new Set(files.map((file) => file.split(path.sep)[0]))).toEqual(new Set(order));
});

test("a folder of the runtime imports only from those before it", () => {
  const upward = files.flatMap((name) => {
    const file = path.join(RUNTIME, name);
    const imports = readFileSync(file, "utf8").match(/(?<=(from |import\()")\.[^"]+/g) ?? [];
    return imports
      .filter((target) => rank(path.resolve(path.dirname(file), target)) > rank(file))
      .map((target) => `${name} imports ${target}`);
  });
  expect(upward).toEqual([]);
});
