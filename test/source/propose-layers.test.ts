import { expect, test } from "vitest";
import { proposeLayers } from "../../src/installer/architecture/layers.ts";

function propose(files, workspaces = ["."], texts = {}) {
  const paths = new Set([...files.split(/\s+/), ...Object.keys(texts)]);

  return proposeLayers(
    { allPaths: () => paths, read: (file) => texts[file] },
    workspaces.map((path) => ({ path, stacks: [], commands: {} })),
  );
}

test("folders named for layers become layers", () => {
  expect(propose("src/controllers/a.ts src/services/a.ts src/repositories/a.ts src/models/a.ts")).toEqual([
    { presentation: ["src/controllers/**"], logic: ["src/services/**"], data: ["src/repositories/**"] },
  ]);
});

test("file suffixes become globs that cover the next feature too", () => {
  expect(propose("src/a/a.controller.ts src/a/a.service.ts src/a/persistence/a.ts src/b/persistence/b.ts")).toEqual([
    { presentation: ["src/**/*.controller.ts"], logic: ["src/**/*.service.ts"], data: ["src/**/persistence/**"] },
  ]);
});

test.each([
  "app/main.py lib/text.py core/settings.py",
  "src/controllers/a.ts src/lib/a.ts",
  "src/components/a.tsx src/data/countries.ts",
  "test/controllers/a.ts test/services/a.ts",
  "app/Http/Controllers/A.php resources/js/services/a.ts",
  "docs/controllers/a.md docs/services/a.md",
  "src/handler/mod.rs src/routing/into_make_service.rs",
  "index.js examples/mvc/controllers/a.js examples/mvc/services/a.js",
])("nothing is proposed for %s", (files) => {
  expect(propose(files)).toEqual([]);
});

test("a services folder that holds applications is not a layer", () => {
  const [set] = propose("services/shop/handlers/a.go services/shop/repository/a.go services/shop/text/a.go");

  expect(set).toEqual({
    presentation: ["services/shop/handlers/**"],
    logic: [],
    data: ["services/shop/repository/**"],
  });
});

test("each application has its own entry, and packages that are one layer each share one", () => {
  const files = "api/routes/a.py api/services/a.py web/pages/a.tsx packages/services/a.ts packages/db/a.ts";

  const texts = { "api/routes/a.py": "from ..services import a" };

  expect(propose(files, ["api", "web", "packages/services", "packages/db"], texts)).toEqual([
    { presentation: ["api/routes/**"], logic: ["api/services/**"], data: [] },
    { presentation: ["web/pages/**"], logic: ["packages/services/**"], data: ["packages/db/**"] },
  ]);
});

test("models are the data layer in plain JavaScript, where they can only be queried", () => {
  expect(propose("controllers/a.js services/a.js models/a.js")[0].data).toEqual(["models/**"]);
  expect(propose("controllers/a.ts services/a.ts models/a.ts")[0].data).toEqual([]);
});

test.each([
  [undefined, "repositories/users.ts", { "controllers/a.ts": 'import "../domain/users";' }],
  [true, "repositories/users.ts", { "controllers/a.ts": 'import "../repositories/users";' }],
  [true, "shop/UserRepository.java", { "shop/UserController.java": "class UserController { UserRepository users; }" }],
  [true, "db/index.ts", { "app/page.tsx": 'import "../db";' }],
])("with no logic layer, optionalLogic is %s for %s and %j", (expected, data, texts) => {
  expect(propose(data, ["."], texts).map((set) => set.optionalLogic)).toEqual([expected]);
});

test("a mobile app with few services may skip them", () => {
  const data = "lib/data/a.dart lib/data/b.dart lib/data/c.dart lib/data/e.dart";

  expect(propose(`lib/ui/a.dart lib/services/a.dart ${data}`)[0].optionalLogic).toBe(true);
});

test("brackets in a folder's name are not taken for a pattern", () => {
  expect(propose("app/(shop)/components/a.tsx services/a.ts db/a.ts")[0].presentation).toEqual([
    "app/\\(shop\\)/components/**",
  ]);
});

test("a stray crud.py among many routes is a route, but routes that each hold their own layers are features", () => {
  const routes = [..."abcdefghijk"].map((name) => `app/routes/${name}.py`).join(" ");
  const [layered] = propose(`${routes} app/routes/users/crud.py app/services/a.py app/repos/a.py`);
  const [features] = propose("app/routes/a/router.py app/routes/a/service.py app/routes/a/crud.py");

  expect(layered).toMatchObject({ presentation: ["app/routes/**"], data: ["app/repos/**"] });
  expect(features).toMatchObject({ presentation: ["app/**/router.py"], data: ["app/**/crud.py"] });
});
