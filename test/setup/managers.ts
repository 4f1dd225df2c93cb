import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { npm } from "../support/npm.ts";
import { createRepository, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";

// Not dev dependencies: their install scripts would put hooks into this project's own checkout.
const PINNED = { husky: "9.1.7", lefthook: "2.3.3", "simple-git-hooks": "2.14.0" };
const FOLDER = path.join(PACKAGE_ROOT, ".cache", "hook-managers");

/** Installs the real hook managers once, and returns their node_modules. */
export function installManagers() {
  const modules = path.join(FOLDER, "node_modules");
  const manifest = JSON.stringify({ private: true, dependencies: PINNED });
  const done = path.join(modules, ".pinned");

  if (!fs.existsSync(done) || fs.readFileSync(done, "utf8") !== manifest) {
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(path.join(FOLDER, "package.json"), manifest);
    npm(FOLDER, "install --ignore-scripts");
    fs.writeFileSync(done, manifest);
  }
  return modules;
}

/** A repository for a real hook manager. `command` is the one that installs its hooks. */
export function repositoryFor(files, [program, ...args]) {
  const repository = createRepository(files);
  const env = { PRE_COMMIT_HOME: temporaryFolder() };

  return {
    ...repository,
    activate: () => expect(repository.run(program, args, { env })).toMatchObject({ status: 0 }),
    gitHookProbe() {
      const { probes } = repository.cli(["doctor", "--json"], { env }).json();
      return probes.find(({ id }) => id === "git-hook");
    },
    commitWith(added) {
      repository.write(added);
      repository.git("add", "-A");
      const result = repository.run("git", ["commit", "-m", "Change"], { env });
      if (result.status !== 0) repository.git("rm", "-qf", ...Object.keys(added));
      return result;
    },
  };
}
