import path from "node:path";
import { fileURLToPath } from "node:url";
import { runOnce } from "./measure.js";
import { copyOf, generated, git } from "./repositories.js";

export const PACKAGE = fileURLToPath(new URL("../dist/create-harness.js", import.meta.url));
export const INSTALL = [process.execPath, PACKAGE, "--yes"];

export const cli = (...args) => [process.execPath, path.join(".harness", "cli"), ...args];

/** The repository of --project, or a small generated one. */
export function project({ folder, given }) {
  return given.project ? copyOf(given.project, folder) : generated(folder, { files: 120, functions: 5 });
}

export function installed(cwd, env, ...flags) {
  runOnce({ name: "install", command: [...INSTALL, ...flags], cwd }, env);
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--no-verify", "--message", "Install");
  return cwd;
}
