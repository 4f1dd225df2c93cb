import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "../..");
const manual = readFileSync(path.join(ROOT, "docs/architecture.md"), "utf8");

describe.each(["runtime", "installer"])("src/%s", (part) => {
  const top = path.join(ROOT, "src", part);
  const files = readdirSync(top, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && file.includes(path.sep),
  );
  const sentence = new RegExp(`\`src/${part}/\` imports\\s+only from those before it:([^.]+)\\.`);
  const order: string[] = sentence.exec(manual)?.[1]?.match(/[\w-]+/g) ?? [];

  const rank = (file: string) => order.indexOf(path.relative(top, file).split(path.sep)[0] ?? "");

  test("has every folder put in order on the architecture page", () => {
    expect(new Set(files.map((file) => file.split(path.sep)[0]))).toEqual(new Set(order));
  });

  test("has no folder that imports from a later one", () => {
    const upward = files.flatMap((name) => {
      const file = path.join(top, name);
      const imports = readFileSync(file, "utf8").match(/(?<=(from |import\()")\.[^"]+/g) ?? [];
      return imports
        .filter((target) => rank(path.resolve(path.dirname(file), target)) > rank(file))
        .map((target) => `${name} imports ${target}`);
    });
    expect(upward).toEqual([]);
  });
});
