// The glob dialect of the config, the policy and tasks. docs/config.md describes it.
import picomatch from "picomatch";
import { memoised, once } from "../project/memo.ts";

export type PathMatcher = (path: string) => boolean;

export interface GlobOptions {
  /**
   * For a list that protects files, where a miss is the worse fault: letter case does not count, and `keys/*` takes in
   * subfolders too.
   */
  broadly?: boolean;
}

/** Ends in a wildcard for names, as `src/*` and `*.md` do, and so does not stand for a folder. */
const NAMES_FILES = /\*$|\*\.[^/]+$/;

/** Brackets such as those of a Next.js route group, `(admin)`, which are no part of a pattern such as `@(a|b)`. */
const PLAIN_BRACKETS = /(?<![?*+@!\\])\(([^()|]*)\)/g;

/** The folders that every match lies in. A monorepo has rules for each workspace, and this rules most of them out. */
const PLAIN_START = /^(?!.*\||\.\/)[\w.-]+(?:\/[\w.-]+)*(?=\/|$)/;

const BEFORE_A_NAME = /\\(?=[\p{L}\p{N}_.-]|$)/gu;
const BETWEEN_NAME_AND_PATTERN = /(?<=[^/])\\(?=\*|[[({][^\\/]*[\])}])/g;

/**
 * Matches paths from the root. A glob that names a folder takes in everything below it, and one that starts with `!` is
 * an exception to all the others.
 */
export function pathMatcher(globs: readonly string[] = [], options: GlobOptions = {}): PathMatcher {
  const rules = globs.filter((glob) => !isException(glob)).map((glob) => compile(glob, options));
  const exceptions = globs.filter(isException).map((glob) => compile(glob.slice(1), options));

  return (path) => rules.some((matches) => matches(path)) && !exceptions.some((matches) => matches(path));
}

/** `!(a|b)` is a pattern for any other name. */
export function isException(glob: string): boolean {
  return glob.startsWith("!") && !/^!\([^()]*\|/.test(glob);
}

/** For a rule about a kind of file: a bare name, such as `*.pem`, holds in every folder. */
export function inAnyFolder(glob: string): string {
  return withSlashes(glob).slice(0, -1).includes("/") ? glob : `**/${glob}`;
}

/** A glob that matches just this text. */
export function escapeGlob(text: string): string {
  return text.replace(/[?()[\]{}!+@|]/g, "\\$&").replaceAll("*", "[*]");
}

/** A glob that is relative to a folder, made relative to the root. */
export function globWithin(folder: string, glob: string): string {
  return folder === "." ? glob : `${escapeGlob(folder)}/${glob}`;
}

const wholePattern = memoised((glob: string) => picomatch.makeRe(glob, { dot: true }));

/** For the globs of other tools, such as a monorepo's members, where a folder does not stand for what is below it. */
export function matchesWhole(glob: string, path: string): boolean {
  return /[*{]/.test(glob) ? wholePattern(glob).test(path) : glob === path;
}

/** The items of a comma-separated string. A comma inside braces or brackets belongs to its item. */
export function splitGlobs(text: string): string[] {
  const items = [""];
  let depth = 0;

  for (const character of text) {
    if ("{(".includes(character)) depth++;
    if ("})".includes(character)) depth--;

    if (character === "," && depth <= 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter((item) => item !== "");
}

/** Turns the backslashes that are Windows's slashes, as in `src\**`, and keeps those that escape, as in `\[id\].tsx`. */
export function withSlashes(glob: string): string {
  return glob.replace(BEFORE_A_NAME, "/").replace(BETWEEN_NAME_AND_PATTERN, "/");
}

/** Each glob is compiled on first use, since most commands meet few of them. */
function compile(typed: string, { broadly = false }: GlobOptions): PathMatcher {
  const glob = normalised(typed);
  const start = broadly ? "" : (PLAIN_START.exec(glob)?.[0] ?? "");
  const matcher = once(() => {
    const forms = NAMES_FILES.test(glob) && !broadly ? [glob] : [glob, `${glob}/**`];
    return picomatch(forms, { dot: true, nocase: broadly });
  });

  return (path) => path.startsWith(start) && matcher()(path);
}

function normalised(glob: string): string {
  const trimmed = withSlashes(glob.trim()).replace(/^\.?\/|\/$/g, "");
  return trimmed === "" || trimmed === "." ? "**" : trimmed.replace(PLAIN_BRACKETS, "\\($1\\)");
}
