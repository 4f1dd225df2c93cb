import { expect, test } from "vitest";
import { findings } from "./support.ts";

function check(forbid, files, rule = {}) {
  return findings("boundaries", files, { boundaries: [{ from: "ui", forbid, reason: "No.", ...rule }] });
}

test.each([
  ["fs", "ts", 'import "node:fs/promises"', 'import "fs-extra"; const offset = "fs"; // import "fs"'],
  ["node:fs", "js", 'require("fs")', 'require("./fs")'],
  ["@prisma/client", "ts", 'import { Prisma } from "@prisma/client"', 'import type { User } from "@prisma/client"'],
  ["orm#Client", "ts", 'import { Client as C } from "orm"', 'import { Role } from "orm"; import { Client } from "api"'],
  ["@aws-sdk/*", "ts", 'import "@aws-sdk/client-s3/x"', 'import "@aws-sdk-mock/a"'],
  ["os.system", "py", "from os import path, system", "from os import path  # import os.system"],
  ["github.com/a/gin", "go", 'import "github.com/a/gin/binding"', 'import "github.com/a/ginkgo"'],
  ["axum", "rs", "fn f() -> axum::Json {}", "use axum_extra::a;"],
  ["javax.servlet", "java", "import javax.servlet.http.*;", "import javax.servlets.A;"],
  ["App\\Http", "php", "<?php use App\\Http\\A;", "<?php use App\\HttpClient\\A;"],
  ["package:flutter/material.dart", "dart", "import 'package:flutter/material.dart';", "import 'material.dart';"],
])("forbidding %s blocks it in .%s, and lets a look-alike through", async (entry, extension, bad, good) => {
  const found = await check([entry], { [`ui/bad.${extension}`]: bad, [`ui/good.${extension}`]: good });

  expect(found).toEqual([`forbidden-import ui/bad.${extension}:1`]);
});

test.each(["server/db", "server/**", "./server"])("the path %s is forbidden however it is reached", async (entry) => {
  const found = await check([entry], {
    "tsconfig.json": { compilerOptions: { paths: { "@db": ["./server/db"] } } },
    "server/db/index.ts": "",
    "ui/server/db.ts": "",
    "ui/a.ts": 'import "@db";\nimport "../server/db";\nimport "./server/db";',
  });

  expect(found).toEqual(["forbidden-import ui/a.ts:1", "forbidden-import ui/a.ts:2"]);
});

test("a rule leaves other folders, its exceptions and tests alone, unless it is about tests", async () => {
  const paths = ["ui/a.ts", "ui/a.test.ts", "ui/old/a.ts", "server/a.ts"];
  const files = Object.fromEntries(paths.map((path) => [path, 'import "pg";']));

  expect(await check(["pg"], files, { except: ["ui/old"] })).toEqual(["forbidden-import ui/a.ts:1"]);
  expect(await check(["pg"], files, { from: "**/*.test.ts" })).toEqual(["forbidden-import ui/a.test.ts:1"]);
});
