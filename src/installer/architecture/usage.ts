import { nameOf } from "../../ecosystem/paths.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import type { Layer } from "../../project/config/architecture.ts";
import { importsOf } from "../../runtime/source/imports/index.ts";
import { isSharedFile } from "../../runtime/source/roles.ts";
import type { LayerSign } from "./evidence.ts";

/** In these languages a class of the same package needs no import, and Rails loads any by its name. */
const NAMES_WITHOUT_IMPORT = /\.(?:java|kt|cs|php|swift|rb)$/;

/** Whether any file of one layer uses a file of another. */
export function uses(upper: Layer, lower: Layer, evidence: readonly LayerSign[], tree: Tree): boolean {
  const filesOf = (layer: Layer): string[] => evidence.filter((sign) => sign.layer === layer).map(({ file }) => file);
  const targets = new Set(filesOf(lower).filter((file) => !isSharedFile(file)));
  const classes = new Set([...targets].map((file) => folded(nameOf(file).replace(/\.\w+$/, ""))));

  return filesOf(upper).some((path) => {
    const text = tree.read(path) ?? "";
    const names = NAMES_WITHOUT_IMPORT.test(path) ? (text.match(/\b[A-Z]\w+/g) ?? []) : [];
    if (names.some((name) => classes.has(folded(name)))) return true;

    const imports = importsOf({ path, text }).filter(({ typeOnly }) => !typeOnly);
    return imports.some((imported) => imported.resolve(tree).files.some((file) => targets.has(file)));
  });
}

function folded(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
