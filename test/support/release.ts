import fs from "node:fs";
import path from "node:path";
import { VERSION } from "../../src/project/version.ts";
import { openFolder, PACKAGE_ROOT, temporaryFolder } from "./repository.ts";

/**
 * A copy of the built package under another version. `edits` maps files of the package, templates and bundles alike,
 * to functions from their text to the new text. `root` is where the copy goes.
 */
export function anotherRelease(version, edits = {}, root = temporaryFolder()) {
  const release = openFolder(root);
  for (const part of ["dist", "presets", "stacks", "templates", "package.json"]) {
    fs.cpSync(path.join(PACKAGE_ROOT, part), release.at(part), {
      recursive: true,
      filter: (file) => path.basename(file) !== "cache",
    });
  }

  const built = fs.readdirSync(release.at("dist"), { recursive: true }).map((file) => path.join("dist", file));
  for (const file of built.filter((each) => fs.statSync(release.at(each)).isFile())) {
    const text = release.read(file).replaceAll(`"${VERSION}"`, `"${version}"`);
    release.write({ [file]: text.replace(`create-harness ${VERSION}.`, `create-harness ${version}.`) });
  }

  for (const [file, edit] of Object.entries(edits)) {
    const text = edit(release.exists(file) ? release.read(file) : "");
    if (text === undefined) release.remove(file);
    else release.write({ [file]: text });
  }

  const bin = release.at("dist/create-harness.js");
  return { root, run: (repository, ...args) => repository.runProduct(bin, args) };
}
