import { field } from "../../ecosystem/fields.ts";
import { matchesWhole } from "../../ecosystem/globs.ts";
import { HOOK_MANAGERS } from "../../ecosystem/hook-managers.ts";
import { TOOLS } from "../../ecosystem/tools/index.ts";
import { ESLINT_LIST, eslint } from "../../ecosystem/tools/javascript.ts";
import type { Tool } from "../../ecosystem/tools/tool.ts";
import { namesIn, type Tree } from "../../ecosystem/tree.ts";
import type { Config } from "../../project/config/index.ts";
import { recovering } from "../../project/errors.ts";
import { parseJson } from "../../project/json/parse.ts";
import type { JsonStyle } from "../../project/json/print.ts";
import { parseYaml } from "../../project/yaml.ts";
import { configIn, type Site } from "./signs.ts";

type Checkers = Pick<Config, "checkers" | "ignoreLists" | "eslint" | "jsonStyle">;

interface Settings {
  tabs?: unknown;
  size?: unknown;
  width?: unknown;
}

/** Where two are set up, the first is the one that formats JSON. */
const FORMATTERS = TOOLS.filter((tool) => tool.jsonLayout).reverse();

/** A hook from another repository, or one that goes by size or spelling, may object to any file. */
const HOOK_FOR_ANY_FILE = /\brepo *[:=] *["']?(?!local|meta)\w|large-files|typos|spell/;

/** The tools that may check the files we write, and how they want JSON laid out. */
export function findCheckers({ tree, dependencies }: Site, ciText: string): Checkers {
  const hookConfig = HOOK_MANAGERS["pre-commit"].configs.map((file) => tree.read(file)).find(Boolean);
  const hooks = (hookConfig ?? "").replace(/#.*/g, "");
  const atRoot = FORMATTERS.filter(
    (formatter) => configOf(tree, formatter) || dependencies.has(formatter.dependency ?? formatter.id),
  );
  // A formatter that only a hook names may be for a single folder, so the root's formatter decides the layout.
  const used = [...new Set([...atRoot, ...FORMATTERS.filter(({ id }) => hooks.includes(id))])];

  // A linter of Markdown is often installed by a hook or an action alone.
  const named = new Set(`${hooks}\n${ciText}`.replaceAll("-action", "").match(/[\w-]+/g));
  const linters = TOOLS.filter((tool) => tool.skipComments && !tool.jsonLayout).filter(
    (tool) =>
      configOf(tree, tool) || [tool.id, tool.dependency ?? tool.id].some((id) => dependencies.has(id) || named.has(id)),
  );

  const tools = [...used, ...linters];
  return {
    checkers: [...tools.map(({ id }) => id), ...(HOOK_FOR_ANY_FILE.test(hooks) ? ["pre-commit"] : [])],
    ignoreLists: Object.fromEntries(tools.flatMap((tool) => ignoreListOf(tree, tool))),
    eslint: findEslint(tree),
    jsonStyle: jsonStyleOf(tree, used),
  };
}

/** A config that is code has no list to add to, and a new file beside it would take its place. */
function ignoreListOf(tree: Tree, tool: Tool): [id: string, file: string][] {
  const { files = [], create } = tool.ignoreList ?? {};
  const file = configOf(tree, tool) ?? create;
  return file !== undefined && files.includes(file) ? [[tool.id, file]] : [];
}

/** The flat config, if it would object to some of our files and has a list that an entry can be added to. */
function findEslint(tree: Tree): Config["eslint"] {
  const { files, reaches } = eslint.ignoreAdvice;
  const file = namesIn(tree, ".").find((name) => files.test(name));
  const text = (file && tree.read(file)) ?? "";
  const list = ESLINT_LIST.exec(text);

  const endings = ["js", "json", "md", "toml", "yaml", "yml"].filter((ending) =>
    reaches.some(({ kind, setting }) => kind.test(`.${ending}`) && setting.test(text)),
  );
  if (!file || !list || endings.length === 0) return undefined;

  const indent = /\n([ \t]+)/.exec(text.slice(list.index))?.[1] ?? "  ";
  return { file, indent, quote: /(?:from |require\()'/.test(text) ? "'" : '"', endings };
}

function configOf(tree: Tree, { configs }: Tool): string | undefined {
  return configIn(tree, ".", configs);
}

function jsonStyleOf(tree: Tree, formatters: Tool[]): JsonStyle | undefined {
  for (const formatter of formatters) {
    const file = configOf(tree, formatter);
    const config = file ? readConfig(tree, file) : field(readConfig(tree, "package.json"), formatter.id);
    if ([field(config, "formatter", "enabled"), field(config, "json", "formatter", "enabled")].includes(false))
      continue;

    const shared = formatter.skipsEditorConfig ? {} : editorConfig(tree);
    return styleOf([...settingsIn(config), ...presetOf(config), shared, formatter.jsonLayout ?? {}]);
  }
  return undefined;
}

function styleOf(layers: Settings[]): JsonStyle {
  const number = (key: "size" | "width"): number | undefined =>
    layers.map((layer) => Number(layer[key])).find((value) => Number.isInteger(value) && value > 0);
  const tabs = layers.find((layer) => layer.tabs !== undefined)?.tabs === true;

  return { indent: tabs ? "\t" : " ".repeat(Math.min(number("size") ?? 2, 16)), width: number("width") ?? 80 };
}

/** A config that is code is never run: only its plain `key: value` settings are read. */
function readConfig(tree: Tree, file: string): unknown {
  const text = tree.read(file) ?? "";
  if (/\.([cm]?[jt]s|toml|json5)$/.test(file)) {
    const pairs = [...text.matchAll(/\b(useTabs|tabWidth|printWidth)["']?\s*[:=]\s*(\w+)/g)].reverse();
    return Object.fromEntries(pairs.map(([, key, value]) => [key, key === "useTabs" ? value === "true" : value]));
  }

  return recovering<unknown>(
    () => (/^\s*[{/]/.test(text) ? parseJson(text, file) : parseYaml(text, file).value),
    () => undefined,
  );
}

/** The settings of any of the formatters, the most specific first. */
function settingsIn(config: unknown): Settings[] {
  const forJson = [field(config, "overrides")]
    .flat()
    .filter((override) => [field(override, "files")].flat().some((glob) => coversJson(String(glob))));
  const sections = [
    ...forJson.reverse().map((override) => field(override, "options")),
    field(config, "json", "formatter"),
    field(config, "json"),
    field(config, "formatter"),
    field(config, "fmt"),
    config,
  ];

  return sections.map((section) => ({
    tabs: field(section, "useTabs") ?? isTab(field(section, "indentStyle")),
    size: field(section, "tabWidth") ?? field(section, "indentWidth"),
    width: field(section, "printWidth") ?? field(section, "lineWidth"),
  }));
}

/** Ultracite's shared config lives in node_modules, which may not be there. It indents with two spaces. */
function presetOf(config: unknown): Settings[] {
  return String(field(config, "extends")).includes("ultracite") ? [{ tabs: false }] : [];
}

function isTab(style: unknown): boolean | undefined {
  return typeof style === "string" ? style.toLowerCase() === "tab" : undefined;
}

function coversJson(glob: string): boolean {
  return matchesWhole(glob.replace(/^\*\*\/?/, "*").replace(/^\*+/, "*"), "any.json");
}

function editorConfig(tree: Tree): Settings {
  const values = new Map<string, string>();
  let applies = false;

  for (const line of (tree.read(".editorconfig") ?? "").split("\n")) {
    const section = /^\s*\[(.+)\]/.exec(line)?.[1];
    const [, key, value] = /^\s*(\w+)\s*=\s*(\w+)/.exec(line) ?? [];
    if (section !== undefined) applies = coversJson(section);
    else if (applies && key && value) values.set(key.toLowerCase(), value);
  }
  return {
    tabs: isTab(values.get("indent_style")),
    size: values.get("indent_size"),
    width: values.get("max_line_length"),
  };
}
