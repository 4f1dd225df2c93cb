import path from "node:path";
import { readText } from "../project/text.ts";
import type { Notice } from "./reconcile/changes.ts";

const CONFIG_FILES = ["js", "mjs", "cjs", "ts", "mts", "cts"].map((extension) => `eslint.config.${extension}`);

/** Settings under which ESLint objects to a kind of file, whatever comment the file carries. */
const REACHES = [
  { files: /\.js$/, setting: /\bproject(Service)?\s*:|eslint-comments|@antfu\// },
  { files: /\.(md|ya?ml|json|toml)$/, setting: /(@eslint\/|eslint-plugin-)(markdown|mdx|json|ya?ml|toml)|@antfu\// },
];

/** A flat config reaches dot folders and has no ignore file. It is code, so the user makes the edit. */
export function eslintNotices(root: string, created: readonly string[]): Notice[] {
  return CONFIG_FILES.flatMap((file) => {
    const config = readText(path.join(root, file)) ?? "";
    const reached = created.filter((ours) =>
      REACHES.some(({ files, setting }) => files.test(ours) && setting.test(config)),
    );
    const patterns = [...new Set(reached.map(patternFor))].filter((pattern) => !config.includes(pattern)).sort();
    if (patterns.length === 0) return [];

    const entry = `{ ignores: [${patterns.map((pattern) => JSON.stringify(pattern)).join(", ")}] }`;
    return [{ message: `ESLint may reject the new files. Before you commit, add this to ${file}: ${entry}` }];
  });
}

/** The dot folder that holds a file. The user's workflows share .github/, and stay linted. */
function patternFor(file: string): string {
  return /^\.github\/(?!workflows\/)[^/]+\/|^\.(?!github\/)[^/]+\//.exec(file)?.[0] ?? file;
}
