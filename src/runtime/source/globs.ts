import picomatch from "picomatch";

/** Matches paths against globs. A glob that names a folder takes in everything below it. */
export function pathMatcher(globs: readonly string[] = []): (path: string) => boolean {
  const trimmed = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).map((glob) => glob.replace(/^\.?$/, "**"));
  const matches = picomatch(
    trimmed.flatMap((glob) => (/\*$|\*\.[^/]+$/.test(glob) ? [glob] : [glob, `${glob}/**`])),
    { dot: true },
  );
  // Given a second argument, as by Array.some, picomatch returns an object, and every path would match.
  return (path) => matches(path);
}
