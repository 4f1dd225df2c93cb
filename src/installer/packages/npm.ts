import { textsOf } from "../../ecosystem/fields.ts";
import { nameOf } from "../../ecosystem/paths.ts";
import { groupBy } from "../../project/collections.ts";
import type { Artifact } from "../plan/artifact.ts";
import { type Exclusion, everyFileOf, globOf, rooted, takenBy } from "./exclusions.ts";
import { addLines, addToList, namedBy, type Packaged, type Packer, settingsOf } from "./packer.ts";

const MANIFEST = "package.json";
const IGNORE = ".npmignore";
const OTHER_LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "bun.lock", "bun.lockb"];

/** For `npm pack`, and its twins in pnpm, Yarn and Bun. */
export const npm: Packer = (project) => {
  const { files, exclusions } = project;
  const manifest = settingsOf(project, MANIFEST);
  if (!manifest("name") || !manifest("version") || manifest("private")) return [];

  const listed = manifest("files");
  if (listed === undefined) {
    // A root .npmignore is never created: it would turn the root .gitignore off.
    if (files.has(IGNORE)) return addLines(IGNORE, exclusions.map(rooted));

    const others = exclusions.filter((exclusion) => !isInReachOfFolder(project, exclusion));
    return [...ignoreInFolders(project, exclusions), ...ignoreForPackers(others)];
  }

  const manager = managerOf(project, String(manifest("packageManager") ?? ""));
  const taken = takenBy(exclusions, namedBy(listed, { anywhere: manager === "later-yarn" }));

  // Given one exception in `files`, Yarn 1 packs the whole project. So one is added only where Yarn 1 is ruled out.
  const takesExceptions = manager !== "maybe-yarn-1" || textsOf(listed).some((glob) => glob.startsWith("!"));
  if (!takesExceptions) return ignoreInFolders(project, taken);

  const exceptions = taken.map((exclusion) => `!/${everyFileOf(exclusion)}`);
  return addToList(MANIFEST, ["files"], exceptions);
};

function managerOf({ files, read }: Packaged, pinned: string): "maybe-yarn-1" | "later-yarn" | "other" {
  if (/^yarn@(?!1\.)/.test(pinned) || /^__metadata:/m.test(read("yarn.lock") ?? "")) return "later-yarn";
  if (pinned.startsWith("yarn@") || files.has("yarn.lock")) return "maybe-yarn-1";
  return pinned !== "" || OTHER_LOCKFILES.some((file) => files.has(file)) ? "other" : "maybe-yarn-1";
}

/** Packers read `@(name)` as a pattern for that name. Git reads it letter by letter, and goes on tracking the file. */
function ignoreForPackers(exclusions: readonly Exclusion[]): Artifact[] {
  const patterns = exclusions.map((exclusion) => rooted(exclusion).replace(/[^/]+/, "@($&)"));
  const note = "# Left out of the npm package. Git does not know these patterns, and still tracks the files.";
  return patterns.length > 0 ? addLines(".gitignore", [note, ...patterns]) : [];
}

function topOf({ path }: Exclusion): string {
  return path.replace(/\/.*/s, "");
}

/** Whether an .npmignore in its top folder can name it. A new one would turn off the team's .gitignore beside it. */
function isInReachOfFolder({ files }: Packaged, exclusion: Exclusion): boolean {
  const folder = topOf(exclusion);
  const isBelowRoot = exclusion.isFolder || exclusion.path !== folder;
  return isBelowRoot && (files.has(`${folder}/${IGNORE}`) || !files.has(`${folder}/.gitignore`));
}

/** One .npmignore in each top folder. */
function ignoreInFolders(project: Packaged, exclusions: readonly Exclusion[]): Artifact[] {
  const { files } = project;
  const reached = exclusions.filter((exclusion) => isInReachOfFolder(project, exclusion));

  return [...groupBy(reached, topOf)].flatMap(([folder, inside]) => {
    const theirNames = new Set([...files].filter((other) => other.startsWith(`${folder}/`)).map(nameOf));
    const patternOf = (exclusion: Exclusion): string => {
      const glob = globOf(exclusion).slice(folder.length + 1) || "*";
      // Yarn 4 ignores a pattern with a slash in front, which is needed only where a file of the team's has that name.
      return theirNames.has(glob) ? `/${glob}` : glob;
    };
    return addLines(`${folder}/${IGNORE}`, inside.map(patternOf));
  });
}
