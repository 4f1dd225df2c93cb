import { isHarnessError } from "../../project/errors.ts";
import { parseJson } from "../../project/json/parse.ts";
import { parseYaml } from "../../project/yaml.ts";
import { field } from "./manifests.ts";
import type { Site } from "./signs.ts";
import { matches, type Tree } from "./tree.ts";

export interface JsonStyle {
  indent: string;
  width: number;
}

export interface Formatting {
  formatters?: string[];
  jsonStyle?: JsonStyle;
}

interface Settings {
  tabs?: unknown;
  size?: unknown;
  width?: unknown;
}

interface Formatter {
  id: string;
  dependency: string;
  config: RegExp;
  defaults: Settings;
}

/** Where two are set up, the first is the one that formats JSON. */
const FORMATTERS: Formatter[] = [
  { id: "biome", dependency: "@biomejs/biome", config: /^\.?biome\.jsonc?$/, defaults: { tabs: true } },
  { id: "oxfmt", dependency: "oxfmt", config: /^(\.oxfmtrc|oxfmt\.config)\./, defaults: { width: 100 } },
  { id: "dprint", dependency: "dprint", config: /^\.?dprint\.jsonc?$/, defaults: { width: 120 } },
  { id: "prettier", dependency: "prettier", config: /^(\.prettierrc|prettier\.config\.)/, defaults: {} },
];

/** The formatters that may check the files we write, and how they want JSON laid out. */
export function findFormatting({ tree, dependencies }: Site): Formatting {
  const configOf = ({ config }: Formatter): string | undefined => tree.namesIn(".").find((name) => config.test(name));
  const used = FORMATTERS.filter((formatter) => configOf(formatter) || dependencies.has(formatter.dependency));
  if (used.length === 0) return {};

  for (const formatter of used) {
    const file = configOf(formatter);
    const config = file ? readConfig(tree, file) : field(readConfig(tree, "package.json"), formatter.id);
    if ([field(config, "formatter", "enabled"), field(config, "json", "formatter", "enabled")].includes(false))
      continue;

    const layers = [...settingsIn(config), ...presetOf(config), editorConfig(tree), formatter.defaults];
    return { formatters: used.map(({ id }) => id), jsonStyle: styleOf(layers) };
  }
  return { formatters: used.map(({ id }) => id) };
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

  try {
    return /^\s*[{/]/.test(text) ? parseJson(text, file) : parseYaml(text, file).value;
  } catch (error) {
    if (isHarnessError(error)) return undefined;
    throw error;
  }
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
  return matches(glob.replace(/^\*\*\/?/, "*").replace(/^\*+/, "*"), "any.json");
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
