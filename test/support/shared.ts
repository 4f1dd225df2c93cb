import fs from "node:fs";
import path from "node:path";
import { lastingFolder, temporaryFolder } from "./folders.ts";
import { createRepository, openFolder } from "./repository.ts";

/**
 * Builds a repository once for each list of arguments, and gives every caller a copy of its own. `build` returns the
 * repository, or a promise of it. It may depend on nothing but its arguments, and no file may hold its absolute path.
 */
export function builtOnce(build) {
  const originals = new Map();
  const keep = ({ root }) => copyInto(lastingFolder(), root);

  return (...args) => {
    const key = JSON.stringify(args);
    if (!originals.has(key)) originals.set(key, whenReady(build(...args), keep));
    return whenReady(originals.get(key), openCopy);
  };
}

/** A repository with `files`, and then the install with `flags` in a commit of its own. */
export const installedRepository = builtOnce((files = {}, ...flags) => {
  const repository = createRepository(files);
  repository.install(...flags);
  repository.commit("Install");
  return repository;
});

function whenReady(value, use) {
  return value instanceof Promise ? value.then(use) : use(value);
}

function openCopy(original) {
  const copy = openFolder(copyInto(temporaryFolder(), original));
  // The index knows each file by its inode, so git would take the copies for changed.
  copy.git("update-index", "-q", "--refresh");
  return copy;
}

function copyInto(parent, folder) {
  const copy = path.join(parent, path.basename(folder));
  fs.cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}
