import { existsSync } from "node:fs";
import path from "node:path";
import type { Project } from "../../../project/config/index.ts";

/** For each ecosystem, the first file that is there chooses. Go, Rust, the JVM and .NET fetch as they build. */
export const INSTALLERS: readonly Record<string, string>[] = [
  {
    "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
    "bun.lock": "bun install --frozen-lockfile",
    "bun.lockb": "bun install --frozen-lockfile",
    ".yarnrc.yml": "yarn install --immutable",
    "yarn.lock": "yarn install --frozen-lockfile",
    "package-lock.json": "npm ci",
  },
  {
    "uv.lock": "uv sync --frozen --all-packages",
    "poetry.lock": "poetry install",
    "pdm.lock": "pdm sync",
    "Pipfile.lock": "pipenv sync --dev",
  },
  { "Gemfile.lock": "bundle install" },
  { "composer.lock": "composer install --no-interaction" },
  { "mix.lock": "mix deps.get" },
];

export interface Install {
  folder: string;
  command: string;
}

/** What installs a fresh checkout's dependencies from its lockfiles. */
export function installsFor({ root, config }: Project): Install[] {
  const folders = new Set([".", ...config.workspaces.map((workspace) => workspace.path)]);

  return [...folders].flatMap((folder) =>
    INSTALLERS.flatMap((byFile) => {
      const found = Object.entries(byFile).find(([file]) => existsSync(path.join(root, folder, file)));
      return found ? [{ folder, command: found[1] }] : [];
    }),
  );
}
