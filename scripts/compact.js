import { transform } from "esbuild";

/** The comment that esbuild puts before the code of each input file. */
const BEFORE_EACH_FILE = /^(?=\/\/ (?:src\/|node_modules\/|package\.json)\S*$)/m;

/**
 * A bundle with its libraries minified and our own code left readable. Whole, the libraries would make up more than
 * half of what an install adds to a repository. Their top-level names stay, and lines stay short enough to diff.
 */
export async function compactLibraries(bundle) {
  const parts = bundle.split(BEFORE_EACH_FILE).map(async (part) => {
    if (!part.startsWith("// node_modules/")) return part;

    const { code } = await transform(part, {
      minify: true,
      lineLimit: 120,
      legalComments: "none",
      target: "node20.19",
    });
    return `${part.slice(0, part.indexOf("\n"))}\n${code}\n`;
  });
  return (await Promise.all(parts)).join("");
}
