import { expect, test } from "vitest";
import { proposeLayers } from "../../src/installer/architecture/layers.ts";
import { createRepository } from "../support/repository.ts";
import { empty, findings, report } from "./support.ts";

const SET = { presentation: ["controllers/**"], logic: ["services/**"], data: ["repositories/**"] };
const TARGETS = empty("controllers/users.ts services/users.ts repositories/users.ts");

const check = (files, set = {}) => findings("layers", { ...TARGETS, ...files }, { layers: [{ ...SET, ...set }] });

test("skipping a layer blocks, and so does each import that points back up", async () => {
  const found = await check({
    "controllers/a.ts": 'import "../services/users";\nimport { find } from "../repositories/users";',
    "services/a.ts": 'import "../repositories/users";\nimport "../controllers/users";',
    "repositories/a.ts": 'import "../services/users";\nimport "../controllers/users";\nimport "./users";',
  });

  expect(found).toEqual([
    "skipped-layer controllers/a.ts:2",
    "reverse-import repositories/a.ts:1",
    "reverse-import repositories/a.ts:2",
    "reverse-import services/a.ts:2",
  ]);
});

test("an empty logic layer does not let presentation reach data", async () => {
  const files = { "controllers/a.ts": 'import "../repositories/users";' };
  expect(await check(files, { logic: [] })).toEqual(["skipped-layer controllers/a.ts:1"]);
});

test("types, shared vocabulary, ports, tests and wiring pass", async () => {
  const found = await check({
    ...empty("repositories/entities/user.ts services/ports/store.ts services/prisma.service.ts"),
    "controllers/a.ts": `// import "../repositories/users";
      import type { Users } from "../repositories/users";
      import { UserDto, NotFoundError } from "../repositories/users";
      import { User } from "../repositories/entities/user";`,
    "controllers/a.test.ts": 'import "../repositories/users";',
    "controllers/a.module.ts": 'import "../repositories/users";',
    "controllers/a.py": "if TYPE_CHECKING:\n    from repositories.users import Users",
    "repositories/users.py": "",
    "repositories/a.ts": 'import "../services/ports/store"; import "../services/prisma.service";',
  });

  expect(found).toEqual([]);
});

test("a repository is data whatever it is a repository of", async () => {
  const found = await check({
    ...empty("repositories/events.ts repositories/errors/errors.repository.ts"),
    "controllers/a.ts": 'import "../repositories/events";\nimport "../repositories/errors/errors.repository";',
  });

  expect(found).toHaveLength(2);
});

test("models count when the config makes them a layer", async () => {
  const files = { "models/user.js": "", "controllers/a.js": 'const User = require("../models/user");' };

  expect(await check(files, { data: ["models"] })).toEqual(["skipped-layer controllers/a.js:1"]);
});

test.each([{ optionalLogic: true }, { except: ["controllers/a.ts"] }])(
  "with %j presentation may reach data, and data still may not reach presentation",
  async (set) => {
    const files = {
      "controllers/a.ts": 'import "../repositories/users";',
      "repositories/a.ts": 'import "../controllers/users";',
    };

    expect(await check(files, set)).toEqual(["reverse-import repositories/a.ts:1"]);
  },
);

test.each([
  ["py", "from app.repositories import users", {}],
  ["go", 'import "shop/app/repositories"', { "go.mod": "module shop" }],
  ["rs", "use crate::repositories::users::find;", { "app/main.rs": "" }],
  ["java", "import app.repositories.users;", {}],
  ["kt", "import app.repositories.*", {}],
  ["cs", "using app.repositories;", {}],
  ["php", "<?php use app\\repositories\\users;", {}],
  ["rb", 'require_relative "../repositories/users"', {}],
  ["dart", "import '../repositories/users.dart';", {}],
  ["swift", "import Repositories", { "Sources/Repositories/Users.swift": "" }],
])("proposed layers catch a skip in .%s", async (extension, text, others) => {
  const controller = `app/controllers/users.${extension}`;
  const files = {
    ...empty(`app/services/users.${extension} app/repositories/users.${extension}`),
    ...others,
    [controller]: text,
  };

  const layers = proposeLayers({ allPaths: () => new Set(Object.keys(files)), read: (file) => files[file] }, []);
  expect(await findings("layers", files, { layers })).toEqual([`skipped-layer ${controller}:1`]);
});

test("with no layers the gate says that it skipped", async () => {
  const result = await report("layers", createRepository(TARGETS));

  expect(result).toMatchObject({ status: "skip", reason: expect.stringContaining("no layers") });
});

test("a monorepo's examples give it no layers", () => {
  const layersOf = (path) =>
    proposeLayers({ allPaths: () => new Set(Object.keys(TARGETS).map((file) => `${path}/${file}`)), read: () => "" }, [
      { path, stacks: ["node"], commands: {} },
    ]);

  expect(layersOf("apps/shop")).toHaveLength(1);
  expect(layersOf("examples/shop")).toEqual([]);
});
