import fs from "node:fs";
import path from "node:path";

/** Every file, link and folder below `root`, by path. Of .git, only what an install may touch. */
export function snapshot(root, { skip = /^$/ } = {}) {
  const found = {};

  function walk(folder) {
    for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
      const file = folder + entry.name;
      const absolute = path.join(root, file);
      if (skip.test(file) || (folder === ".git/" && !/^(config|hooks|harness-hooks)$/.test(entry.name))) continue;

      if (entry.isSymbolicLink()) found[file] = `-> ${fs.readlinkSync(absolute)}`;
      else if (entry.isFile()) found[file] = describe(absolute);
      else {
        found[`${file}/`] = "";
        walk(`${file}/`);
      }
    }
  }

  walk("");
  return found;
}

function describe(file) {
  const executable = process.platform !== "win32" && fs.statSync(file).mode & 0o100;
  return fs.readFileSync(file, "latin1") + (executable ? "\n(executable)" : "");
}

/** Whether every line of `original` is in `text`, in order. A line may have gained a comma. */
export function keepsLines(text, original) {
  let from = 0;
  return original.split(/\r?\n/).every((line) => {
    from = text.indexOf(line.replace(/,?(\s*\/\/.*)?$/, ""), from);
    return from !== -1;
  });
}

/** A key that the secrets gate knows, built here so that no file in this project holds one. */
export function plantedKey() {
  return ["AKIA", "Q7R2", "M4XW", "9TBZ", "3HLN"].join("").replace("9", "5");
}
