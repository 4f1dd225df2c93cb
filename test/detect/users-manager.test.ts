import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { createRepository, temporaryFolder } from "../support/repository.ts";

test.skipIf(process.platform === "win32").each([
  ["a project still to be made takes the yarn that is installed", {}, {}, "yarn"],
  ["the manager that launched us comes before that", {}, { npm_config_user_agent: "pnpm/10.0.0" }, "pnpm"],
  ["an existing project with no lockfile stays with npm", { "package.json": {} }, {}, "npm"],
])("%s", (_, files, env, manager) => {
  const programs = temporaryFolder();
  fs.writeFileSync(path.join(programs, "yarn"), "#!/bin/sh\necho 1.22.22\n", { mode: 0o755 });
  const repository = createRepository(files);

  repository.harness(["--yes", "--stack", "nextjs"], {
    env: { ...env, PATH: programs + path.delimiter + process.env.PATH },
  });
  expect(parse(repository.read(".harness/config.yaml")).workspaces[0].packageManager).toBe(manager);
});
