import { expect, test } from "vitest";
import { importsOf } from "../../src/runtime/source/imports/index.ts";
import { edges, empty } from "./support.ts";

const read = (text) => importsOf({ path: "a.tsx", text });
const importing = (specifiers) =>
  specifiers
    .split(" ")
    .map((one) => `import "${one}";`)
    .join("\n");

test("every form of import is found", () => {
  const text = `import a, { b as c } from "1"; import * as d from '2'; import "3"; import{e}from"4";import*as f from"5"
    export * from "6"; export * as g from "7"; export type { H } from "8"; export*from"9"
    import {
      i, // it's here
    } from "10" with { type: "json" };
    const j = { ...require("11") }, k = await import(/* chunk */ \`12\`); import l = require("13");`;

  expect(read(text).map(({ specifier }) => Number(specifier))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
});

test("look-alikes are not imports", () => {
  const text = `// import a from "no"
    /* require("no") */ const b = "import c from 'no'", d = \`require("no")\`, e = /import "no"/;
    loader.import("no"); loader.require("no"); require("no" + name); import(\`./\${no}\`); import.meta.url;
    export const f = <p>import g from "no"</p>;`;

  expect(read(text)).toEqual([]);
});

test.each([
  ['import type A from "a"', true],
  ['import { type A, type B as C } from "a"', true],
  ['type A = import("a").A', true],
  ['import { type A, b } from "a"', false],
  ['import type from "a"', false],
  ['import { type } from "a"', false],
  ['import("a").then(run)', false],
])("%s is type-only: %s", (text, typeOnly) => {
  expect(read(text)[0].typeOnly).toBe(typeOnly);
});

test("relative paths find extensions, index files and the TypeScript behind a .js", () => {
  const files = empty("src/b.ts src/c/index.tsx src/d.mts src/index.ts src.ts logo.svg");

  expect(
    edges("src/a.ts", { ...files, "src/a.ts": importing("./b.js ./c ./d.mjs . ../logo.svg?url ./e node:fs") }),
  ).toEqual([
    "./b.js -> src/b.ts",
    "./c -> src/c/index.tsx",
    "./d.mjs -> src/d.mts",
    ". -> src/index.ts",
    "../logo.svg?url -> logo.svg",
    "./e -> missing",
    "node:fs -> external",
  ]);
});

test("tsconfig paths are followed through references, extends and comments", () => {
  const files = {
    ...empty("web/src/b.ts web/data/c.ts web/text.ts"),
    "web/tsconfig.json": { references: [{ path: "./tsconfig.app.json" }] },
    "web/tsconfig.app.json": '{ "extends": ["../base"], /* a comment */ }',
    "base.json": { compilerOptions: { baseUrl: "web", paths: { "@/*": ["gone/*", "src/*"], "@/db/*": ["data/*"] } } },
    "web/src/a.ts": importing("@/b @/db/c text @/gone react"),
  };

  expect(edges("web/src/a.ts", files)).toEqual([
    "@/b -> web/src/b.ts",
    "@/db/c -> web/data/c.ts",
    "text -> web/text.ts",
    "@/gone -> missing",
    "react -> external",
  ]);
});

test("a tsconfig may extend a workspace package, or itself", () => {
  const files = {
    "tools/package.json": { name: "@shop/tsconfig" },
    "tools/base.json": { extends: "./base.json", compilerOptions: { paths: { "x/*": ["${configDir}/lib/*"] } } },
    "web/jsconfig.json": { extends: "@shop/tsconfig/base.json" },
    "web/lib/b.js": "",
    "web/a.js": importing("x/b"),
  };

  expect(edges("web/a.js", files)).toEqual(["x/b -> web/lib/b.js"]);
});

test("a broken tsconfig is an error that names it", () => {
  expect(() => edges("a.ts", { "tsconfig.json": "{ nope", "a.ts": importing("@/b") })).toThrow("not valid JSON");
});

test("workspace packages are entered by their exports, and unbuilt output leads to its source", () => {
  const exports = { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" }, "./tables/*": "./src/t/*.ts" };
  const files = {
    ...empty("db/src/index.ts db/src/t/user.ts ui/main.js web/src/inner/b.ts test/react/index.js"),
    "db/package.json": { name: "@shop/db", exports },
    "ui/package.json": { name: "ui", main: "main.js" },
    "test/react/package.json": { name: "react" },
    "web/package.json": { imports: { "#inner/*": { node: "./src/inner/*.js" } } },
    "web/a.ts": importing("@shop/db @shop/db/tables/user ui #inner/b react"),
  };

  expect(edges("web/a.ts", files)).toEqual([
    "@shop/db -> db/src/index.ts",
    "@shop/db/tables/user -> db/src/t/user.ts",
    "ui -> ui/main.js",
    "#inner/b -> web/src/inner/b.ts",
    "react -> external",
  ]);
});

test("SvelteKit's, Nuxt's and a bundler's aliases need no tsconfig", () => {
  const files = {
    ...empty("src/lib/b.ts app/c.vue server/d.ts src/db/e.ts"),
    "svelte.config.js": 'export default { kit: { alias: { $db: "src/db" } } };',
    "a.svelte": `<script>${importing("$lib/b ~/c.vue ~~/server/d $db/e $app/state")}</script>import "no"`,
  };

  expect(edges("a.svelte", files)).toEqual([
    "$lib/b -> src/lib/b.ts",
    "~/c.vue -> app/c.vue",
    "~~/server/d -> server/d.ts",
    "$db/e -> src/db/e.ts",
    "$app/state -> external",
  ]);
});
