import picomatch from "picomatch";
import { once } from "../../project/memo.ts";

/** Matches paths against globs, each compiled on first use. A glob that names a folder takes in everything below it. */
export function pathMatcher(globs: readonly string[] = []): (path: string) => boolean {
  const trimmed = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).map((glob) => glob.replace(/^\.?$/, "**"));
  const matchers = trimmed
    .flatMap((glob) => (/\*$|\*\.[^/]+$/.test(glob) ? [glob] : [glob, `${glob}/**`]))
    .map((glob) => once(() => picomatch(glob, { dot: true })));

  return (path) => matchers.some((matcher) => matcher()(path));
}
