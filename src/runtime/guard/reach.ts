import type { Target } from "../checkpoints/targets.ts";
import { ignoredIn, removedWorktrees } from "./checkouts.ts";
import { type Effect, type FileEffect, isKnown } from "./effect.ts";
import type { PlacedEffect } from "./judge.ts";
import { mentionedFiles } from "./mentions.ts";
import { below, filesAt, isInTemp, nameOf, type Places, parentOf, realPath, resolvePath, statOf } from "./places.ts";
import { onlyReads } from "./readers.ts";
import { hasWildcard, matchesWildcard } from "./wildcard.ts";

/** What a call may change in one checkout, and so what a checkpoint has to hold before it. */
export interface Reach {
  root: string;
  /** A program runs that may change files which it does not name. */
  whole: boolean;
  /** What a file tool writes or deletes. */
  files: string[];
  targets: Target[];
}

/** One for each checkout that the effects may change. Empty for a call that only reads. */
export function reachOf(effects: readonly PlacedEffect[]): Reach[] {
  const reaches = new Map<string, Reach>();

  for (const { effect, context } of effects) {
    if (!mayChange(effect, context)) continue;

    const { root } = context;
    const reach = reaches.get(root) ?? { root, whole: false, files: [], targets: [] };
    reaches.set(root, reach);

    if (effect.kind !== "write" && effect.kind !== "delete") reach.whole = true;
    else if (isPlainFile(effect)) reach.files.push(located(effect, effect.path));
    else {
      reach.whole = true;
      reach.targets.push(...targetsOf(effect, root));
    }
  }

  for (const reach of reaches.values()) {
    const programs = effects.flatMap(({ effect }) => (effect.kind === "run" && !onlyReads(effect.by) ? effect.by : []));
    reach.targets.push(...mentionedFiles(programs, reach.root).map((path) => ({ path, destroyed: false })));

    // Git refuses to remove a worktree that has changes, but takes its ignored files without a word.
    const ignored = programs.flatMap(removedWorktrees).flatMap(ignoredIn);
    reach.targets.push(...ignored.map((path) => ({ path, destroyed: true })));
  }
  return [...reaches.values()];
}

function mayChange(effect: Effect, places: Places): boolean {
  if (effect.kind === "read") return false;
  if (effect.kind === "run") return !onlyReads(effect.by);
  if (effect.kind === "unreadable" || below(places.root, effect.path) !== undefined) return true;
  return !effect.path.startsWith("/dev/") && !isInTemp(realPath(effect.path), places);
}

/** One file that a file tool or a redirection names. Its name may hold what looks like a wildcard, as `[id].tsx` does. */
function isPlainFile(effect: FileEffect): boolean {
  const { by, path } = effect;
  if (by !== undefined || (effect.kind === "write" && effect.extent === "adds")) return false;
  return isKnown(path) && !path.includes("*") && statOf(path)?.isDirectory() !== true;
}

/** A write goes through a link, and a deletion takes the link itself. */
function located({ kind }: FileEffect, path: string): string {
  return kind === "write" ? realPath(path) : resolvePath(realPath(parentOf(path)), `./${nameOf(path)}`);
}

function targetsOf(effect: FileEffect & Effect, root: string): Target[] {
  // SOME_NAME and a date start with a made-up character, which is part of what is not known.
  const pattern = effect.path.replace(/[_0]?[\uFDD0-\uFDEF]+/g, "*");
  const name = nameOf(pattern);
  const only = (each: string): boolean => each === name || matchesWildcard(name, each);

  // `rm $(cat list)` may take any ignored file. A stored script's `rm "$tmp"` is too common to pay for that.
  if (!isKnown(effect.path.charAt(0))) {
    return effect.kind === "delete" && !effect.origin ? [{ path: root, only, destroyed: false }] : [];
  }

  const isRecursive = effect.kind === "delete" && effect.recursive;

  const program = effect.by?.name;
  const isHarmless = effect.kind === "write" ? effect.extent === "adds" : program === "mv";

  // A search, such as `find . -name '*.db' -delete`, is traced as an act on that name at the top.
  const isSearch = program === "find" || effect.by?.args.some((word) => word.includes("**/") && nameOf(word) === name);
  if (isSearch || (isRecursive && hasWildcard(name) && name !== "*")) {
    const folders = expandWildcards(parentOf(pattern).replace(/\/\*\*$/, ""));
    return folders.map((folder) => ({ path: realPath(folder), only, destroyed: !isHarmless }));
  }

  // Unlike the shell's `*`, a name that is not known may start with a dot.
  const names = name.startsWith("*") && !isKnown(nameOf(effect.path)) ? [name, `.${name}`] : [name];

  return names
    .flatMap((each) => expandWildcards(`${parentOf(pattern)}/${each}`))
    .map((path) => {
      const isFolder = statOf(path)?.isDirectory() === true;
      // Copying into a folder replaces only some of its files, and `rm` leaves a folder alone without -r.
      return { path: located(effect, path), destroyed: !isHarmless && (isRecursive || !isFolder) };
    });
}

/** What is on disk at a path that may have wildcards in any of its parts. */
function expandWildcards(pattern: string): string[] {
  if (!hasWildcard(pattern)) return [pattern];
  return expandWildcards(parentOf(pattern)).flatMap((folder) => filesAt(`${folder}/${nameOf(pattern)}`));
}
