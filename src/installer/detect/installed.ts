import path from "node:path";
import { folderOf, joinPath } from "../../ecosystem/paths.ts";
import { recovering } from "../../project/errors.ts";
import { type OwnedFile, readManifest } from "../../project/manifest.ts";
import { readText } from "../../project/text.ts";

/** The files that exist only because we wrote them. */
export function installedFiles(root: string): Set<string> {
  // A corrupt manifest is the installer's to report, or to rebuild under --force.
  const manifest = recovering(
    () => readManifest(root),
    () => undefined,
  );
  const owned = Object.entries(manifest?.files ?? {});
  return new Set(owned.filter(([, record]) => isWholeFile(record)).map(([file]) => file));
}

/** Whether all of the file came from us, and not just a block or some entries in it. */
export function isWholeFile({ policy, created }: OwnedFile): boolean {
  return Boolean(created) || (policy !== "block" && policy !== "entries");
}

/** What we installed is no evidence about the repository. */
export function withoutOurs(root: string, files: readonly string[], ours: Set<string>): string[] {
  const theirs = files.filter((file) => !/^\.(harness|agents)\/|(^|\/)node_modules\//.test(file));
  return theirs.filter((file) => !ours.has(file) || isTakenUp(root, file));
}

/** Whether the team has installed TypeScript for our starter's tsconfig.json. Detection then has to see that file. */
function isTakenUp(root: string, file: string): boolean {
  if (path.posix.basename(file) !== "tsconfig.json") return false;

  const manifest = readText(path.join(root, joinPath(folderOf(file), "package.json"))) ?? "";
  return manifest.includes('"typescript"') && manifest.includes('"@types/node"');
}
