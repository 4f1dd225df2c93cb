import { expect, test } from "vitest";
import { findings } from "./support.ts";

const check = (files, config) => findings("ai-antipatterns", files, config);

test("a package that no manifest declares blocks", async () => {
  const found = await check({
    "package.json": { dependencies: { react: "1" } },
    "requirements.txt": "requests==2\n# reqeusts",
    "a.ts": 'import "react";\nimport "react-magic/hooks";',
    "a.py": "import requests_magic, reqeusts\nprint(requests_magic, reqeusts)",
  });

  expect(found).toEqual(["undeclared-package a.py:1", "undeclared-package a.py:1", "undeclared-package a.ts:2"]);
});

test("built-in, parent, workspace, optional and differently named packages pass", async () => {
  const found = await check({
    "package.json": { devDependencies: { vitest: "1", "@types/estree": "1" } },
    "db/package.json": { name: "@shop/db" },
    "web/package.json": { dependencies: { next: "1" } },
    "web/env.d.ts": 'declare module "build-info";',
    "web/a.ts": `import "fs/promises"; import "node:test"; import "vitest/config"; import "@shop/db"; import "estree";
      import "server-only"; import "build-info"; import "virtual:a"; try { require("fsevents"); } catch {}`,
    "pyproject.toml": '[project]\ndependencies = ["PyYAML>=6", "Pillow", "djangorestframework", "fastapi[standard]"]',
    "app/text.py": "",
    "app/a.py": `import os, yaml, PIL, rest_framework, starlette, text
try:
    import ujson
except ImportError:
    import simplejson
print(os, yaml, PIL, rest_framework, starlette, text)`,
  });

  expect(found).toEqual([]);
});

test("a missing file blocks, unless a build writes it", async () => {
  const found = await check({
    ".gitignore": "schema.ts",
    "a.ts": 'import "./gone";\nimport "./schema"; import "./$types"; import "./routeTree.gen"; import "./dist/a.js";',
    "app/a.py": "from .gone import a\na()",
  });

  expect(found).toEqual(["missing-file a.ts:1", "missing-file app/a.py:1"]);
});

test.each([
  [
    "placeholder",
    "a.ts",
    'function f() { throw new Error("Not implemented"); }',
    'function f() { throw new Error("Not implemented for text files"); }',
  ],
  [
    "placeholder",
    "a.ts",
    "const f = () => {\n// TODO: implement\nreturn null; }",
    "const f = () => {\n// TODO: cache\nreturn g(); }, h = () => {}",
  ],
  ["placeholder", "a.js", "// ... rest of the code", 'const text = "// ... rest of the code"; // placeholder text'],
  ["placeholder", "a.py", "def f():\n    pass  # TODO", "class A(Protocol):\n    def f(self): ..."],
  [
    "placeholder",
    "a.py",
    "def f():\n    raise NotImplementedError",
    "class A:\n    def f(self):\n        raise NotImplementedError",
  ],
  ["placeholder", "a.rs", "fn f() { todo!() }", "fn f() { /* todo!() */ g() }"],
  ["skipped-test", "a.test.ts", 'it.skip("a", () => {});', 'test.skip(isWindows, "a"); // it.skip("a")'],
  [
    "skipped-test",
    "test_a.py",
    "@pytest.mark.skip\ndef test_a(): f()",
    "@pytest.mark.skipif(WINDOWS)\ndef test_a(): assert f()",
  ],
  [
    "no-assertion",
    "a.test.ts",
    'it("expects", () => { run("expect"); });',
    'const same = (a) => expect(a).toBe(1); it("a", () => { same(1); });',
  ],
  [
    "no-assertion",
    "a.test.ts",
    'test("a", () => { expect(true).toBe(true); });',
    'test("a", () => { expect(f()).toBe(true); });',
  ],
  [
    "no-assertion",
    "test_a.py",
    "def test_a():\n    f()  # assert",
    "def test_a():\n    with pytest.raises(E):\n        f()",
  ],
  [
    "unused-import",
    "a.ts",
    'import { a, b as c } from "x"; a("c", b); // c',
    'import { a as b } from "x"; export { c } from "x"; `${b}`',
  ],
  ["unused-import", "a.jsx", 'import A from "x"; <p>A</p>', 'import React from "x"; import A from "x"; <A />'],
  [
    "unused-import",
    "a.py",
    "import os, sys\nsys.exit()  # os",
    'from a import B, C as C\nimport d  # noqa\n__all__ = ["B"]',
  ],
  [
    "naming-drift",
    "a.ts",
    "let a_b; let c_d; let e_f; function g_h() {}",
    "const { a_b, c_d, e_f, g_h } = row; const A_B = 1;",
  ],
  [
    "naming-drift",
    "a.py",
    "def aB(): f()\ndef cD(): f()\ndef eF(): f()",
    "def setUp(): f()\ndef tearDown(): f()\ndef aB(): f()",
  ],
  [
    "pass-through",
    "a.ts",
    "class A { a(x) { return this.b.a(x); } b() { return this.b.b(); } c(x: X) { return this.b.c(x); } }",
    "class A { a(x) { return this.b.a(x, 1); } b() { return this.b.b(); } c(x) { return this.b.c(x); } }",
  ],
])("%s in %s: %j blocks and %j passes", async (rule, name, bad, good) => {
  expect(await check({ [`bad/${name}`]: bad, [`good/${name}`]: good })).toEqual([`${rule} bad/${name}:1`]);
});

test("a service may only forward when the layers gate requires it to be there", async () => {
  const methods = ["a", "b", "c"].map((name) => `  def ${name}(self, x):\n    return self.store.${name}(x)\n`);
  const files = { "services/a.py": `class A:\n${methods.join("")}` };

  expect(await check(files)).toEqual(["pass-through services/a.py:2"]);
  expect(await check(files, { layers: [{ logic: ["services"], data: ["db"] }] })).toEqual([]);
});
