import picomatch from "picomatch";

/** Whether a path is one that the globs name, or lies in a folder that they name. Globs start at the root. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;

  const trimmed = globs.map((glob) => glob.replace(/^\.?\/(?=.)|(?<=.)\/$/g, ""));
  const folders = trimmed.filter((glob) => !glob.endsWith("*")).map((glob) => `${glob}/**`);
  const matches = picomatch([...trimmed, ...folders], { dot: true });
  return (path) => matches(path);
}
