import path from "node:path";
import { readText } from "../project/text.ts";
import type { Notice } from "./reconcile/changes.ts";

/** A linter that reaches our files, and has no list of ignored paths that we can add to. */
interface Linter {
  title: string;
  /** Its config and ignore files, at the root. */
  files: RegExp;
  /** The kinds of file that it objects to, whatever they hold, and the settings under which it does. */
  reaches: { kind: RegExp; setting?: RegExp }[];
  advice(patterns: string[], file: string): string;
}

const LINTERS: Linter[] = [
  {
    title: "ESLint",
    files: /^eslint\.config\.[cm]?[jt]s$/,
    reaches: [
      { kind: /\.js$/, setting: /\bproject(Service)?\s*:|eslint-comments|@antfu\// },
      { kind: /\.(md|ya?ml|json|toml)$/, setting: /(@eslint\/|eslint-plugin-)(markdown|mdx|json|ya?ml|toml)|@antfu\// },
    ],
    advice: (patterns, file) => `add this to ${file}: { ignores: [${patterns.map((each) => `"${each}"`).join(", ")}] }`,
  },
  {
    title: "markdownlint",
    files: /^\.markdownlint/,
    reaches: [{ kind: /\.md$/ }],
    advice: (patterns) => `have it ignore ${patterns.join(" ")}`,
  },
  {
    title: "yamllint",
    files: /^\.yamllint/,
    reaches: [{ kind: /\.ya?ml$/ }],
    advice: (patterns, file) => `list these under ignore in ${file}: ${patterns.join(" ")}`,
  },
];

/** What the user has to add for each such linter. `files` is the repository's listing. */
export function linterNotices(root: string, files: readonly string[], created: readonly string[]): Notice[] {
  return LINTERS.flatMap((linter) => {
    const configs = files.filter((file) => linter.files.test(file));
    if (configs[0] === undefined) return [];

    const config = configs.map((file) => readText(path.join(root, file))).join("\n");
    const reached = created.filter((ours) =>
      linter.reaches.some(({ kind, setting }) => kind.test(ours) && (setting?.test(config) ?? true)),
    );
    const patterns = [...new Set(reached.map(patternFor))].filter((pattern) => !config.includes(pattern)).sort();
    if (patterns.length === 0) return [];

    return {
      message: `${linter.title} may reject the new files. Before you commit, ${linter.advice(patterns, configs[0])}`,
    };
  });
}

/** The dot folder that holds a file. The user's workflows share .github/, and stay linted. */
function patternFor(file: string): string {
  return /^\.github\/(?!workflows\/)[^/]+\/|^\.(?!github\/)[^/]+\//.exec(file)?.[0] ?? file;
}
