import type { Tool } from "./tool.ts";

const NODE_PROGRAMS = "node_modules/.bin";
const SCRIPT = /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/i;

const prettier: Tool = {
  id: "prettier",
  docs: "https://prettier.io/docs/cli",
  configs: [{ name: /^(\.prettierrc|prettier\.config\.)/ }],
  mentions: [{ name: "package.json", text: /"prettier"\s*:/ }],
  installedIn: NODE_PROGRAMS,
  format: {
    files: /./,
    args: ["--write", "--ignore-unknown"],
    settings: {
      switches:
        "--no-semi --single-quote --jsx-single-quote --use-tabs --no-bracket-spacing --bracket-same-line --single-attribute-per-line --no-editorconfig",
      withValue:
        "--config --ignore-path --plugin --print-width --tab-width --trailing-comma --arrow-parens --quote-props --prose-wrap --end-of-line",
    },
  },
  writeForm: "prettier (.* )?-[a-z]?w",
  checkForm: [/^(prettier\b.*?) (?:--write|-w)\b/, "$1 --check"],
  jsonLayout: {},
  ignoreFile: ".prettierignore",
  skipComments: ["prettier-ignore-start", "prettier-ignore-end"],
};

const DENO_CONFIGS = ["deno.json", "deno.jsonc"];

const deno: Tool = {
  id: "deno",
  docs: "https://docs.deno.com/runtime/fundamentals/configuration/",
  configs: DENO_CONFIGS.map((name) => ({ name })),
  writesByDefault: "deno fmt",
  jsonLayout: {},
  skipsEditorConfig: true,
  // At the top of the config, the list holds for `deno fmt`, `deno lint` and `deno check` alike.
  ignoreList: { key: "exclude", files: DENO_CONFIGS },
  skipComments: ["deno-fmt-ignore-start", "deno-fmt-ignore-end"],
};

const dprint: Tool = {
  id: "dprint",
  docs: "https://dprint.dev/config/",
  configs: [{ name: /^\.?dprint\.jsonc?$/ }],
  writesByDefault: "dprint fmt",
  jsonLayout: { width: 120 },
};

const oxfmt: Tool = {
  id: "oxfmt",
  docs: "https://oxc.rs/docs/guide/usage/formatter",
  configs: [{ name: /^(\.oxfmtrc|oxfmt\.config)\./ }],
  writesByDefault: "oxfmt",
  jsonLayout: { width: 100 },
  ignoreFile: ".prettierignore",
};

export const eslint = {
  id: "eslint",
  docs: "https://eslint.org/docs/latest/use/command-line-interface",
  configs: [{ name: /^(eslint\.config\.|\.eslintrc)/ }, { name: "package.json", text: /"eslintConfig"\s*:/ }],
  installedIn: NODE_PROGRAMS,
  lint: {
    files: SCRIPT,
    args: ["--quiet"],
    settings: { withValue: "-c --config --rule --ignore-pattern --ignore-path" },
    crashStatus: 2,
  },
  checkForm: [/^(eslint\b.*?) --fix(?= |$)/, "$1"],
  ignoreAdvice: {
    title: "ESLint",
    files: /^eslint\.config\.[cm]?[jt]s$/,
    reaches: [
      { kind: /\.js$/, setting: /\bproject(Service)?\s*:|TypeChecked|eslint-comments|@antfu\// },
      { kind: /\.(md|ya?ml|json|toml)$/, setting: /(@eslint\/|eslint-plugin-)(markdown|mdx|json|ya?ml|toml)|@antfu\// },
    ],
    advice: (patterns, file) => `add this to ${file}: { ignores: [${patterns.map((each) => `"${each}"`).join(", ")}] }`,
  },
} satisfies Tool;

/** A list, or a call that takes its configs as a list, with nothing after it on the line. */
const OPENS_CONFIGS = String.raw`(?:\[|(?:defineConfig\w*|withNuxt|(?:\w+\.)?config)\(\[?)[ \t]*$`;
const EXPORT = String.raw`^(?:export default|module\.exports =) `;
const EXPORTED_LATER = String.raw`^const (\w+)(?:: [^=\n]+)? = ${OPENS_CONFIGS}(?=[\s\S]*${EXPORT}\1;?$)`;

/** The line of a flat config that opens the exported list, below which one more entry may go. */
export const ESLINT_LIST = new RegExp(`${EXPORT}${OPENS_CONFIGS}|${EXPORTED_LATER}`, "m");

export const BIOME_CONFIGS = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];
const BIOME_FILES = /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro|jsonc?|css|graphql)$/i;
const BIOME_FLAGS = ["--no-errors-on-unmatched", "--colors=off"];

export const biome = {
  id: "biome",
  docs: "https://biomejs.dev/reference/configuration/",
  configs: BIOME_CONFIGS.map((name) => ({ name })),
  dependency: "@biomejs/biome",
  installedIn: NODE_PROGRAMS,
  format: {
    files: BIOME_FILES,
    args: ["format", "--write", ...BIOME_FLAGS],
    settings: {
      commands: ["biome format", "biome check", "biome ci"],
      withValue:
        "--config-path --indent-style --indent-width --line-width --line-ending --quote-style --semicolons --trailing-commas",
    },
  },
  lint: {
    files: BIOME_FILES,
    args: ["lint", ...BIOME_FLAGS, "--diagnostic-level=error"],
    settings: { commands: ["biome lint", "biome check", "biome ci"], withValue: "--config-path --skip" },
  },
  checkForm: [/^(biome\b.*?) --(?:write|apply|apply-unsafe|fix)(?= |$)(?: --unsafe)?/, "$1"],
  jsonLayout: { tabs: true },
  // Versions 1 and 2 name the key for a list of paths differently, and refuse the other's.
  ignoreEntries(globs, majorVersion) {
    const off = { enabled: false };
    const item = { [majorVersion < 2 ? "include" : "includes"]: globs, formatter: off, linter: off };
    return [{ at: ["overrides"], item, marker: ".harness/**" }];
  },
} satisfies Tool;

const oxlint: Tool = {
  id: "oxlint",
  docs: "https://oxc.rs/docs/guide/usage/linter",
  configs: [{ name: /^(\.oxlintrc\.|oxlint\.config\.)/ }, { name: "package.json", text: /"oxlint"\s*:/ }],
  installedIn: NODE_PROGRAMS,
  lint: {
    files: SCRIPT,
    args: ["--format", "unix"],
    settings: { withValue: "-c --config -A --allow -W --warn -D --deny --ignore-pattern --ignore-path" },
    skipsGitIgnored: true,
    saysSkipped: /^No files found to lint/m,
  },
  checkForm: [/^(oxlint\b.*?) --fix(?= |$)/, "$1"],
};

/** Where several of these format JSON, the last decides its layout. */
export const JAVASCRIPT_TOOLS: Tool[] = [deno, prettier, dprint, oxfmt, eslint, biome, oxlint];
