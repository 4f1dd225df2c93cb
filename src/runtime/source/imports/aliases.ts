import { folderOf, joinPath } from "../../../ecosystem/paths.ts";
import { filesAbove, filesIn, firstExisting, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { parseJson, recordOf, stringsIn } from "../../../project/json/parse.ts";
import { splitSpecifier, workspacePackage } from "./node-packages.ts";

/** Targets are paths from the repository's root. */
export interface Aliases {
  paths: Record<string, string[]>;
  baseUrl?: string;
}

interface CompilerOptions {
  baseUrl?: { value: string; folder: string };
  paths?: { value: Record<string, unknown>; folder: string };
}

const CONFIG_DIR = "${configDir}";

const readConfig = perTree((tree, file) => recordOf(parseJson(tree.read(file) ?? "", file)));

function configAt(tree: Tree, path: string): string | undefined {
  return firstExisting(tree, [path, `${path}.json`, joinPath(path, "tsconfig.json")]);
}

function extendedConfig(tree: Tree, file: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return configAt(tree, joinPath(folderOf(file), specifier));

  const { name, subpath } = splitSpecifier(specifier);
  const folder = workspacePackage(tree, name, file);
  return folder === undefined ? undefined : configAt(tree, joinPath(folder, subpath));
}

function compilerOptions(tree: Tree, file: string, extending: string[] = []): CompilerOptions {
  if (extending.includes(file)) return {};

  const config = readConfig(tree, file);
  const { baseUrl, paths } = recordOf(config.compilerOptions);
  const folder = folderOf(file);
  const inherited = stringsIn(config.extends)
    .flatMap((specifier) => extendedConfig(tree, file, specifier) ?? [])
    .map((base) => compilerOptions(tree, base, [...extending, file]));

  return Object.assign(
    {},
    ...inherited,
    typeof baseUrl === "string" && { baseUrl: { value: baseUrl, folder } },
    paths && { paths: { value: recordOf(paths), folder } },
  );
}

function compilerAliases(tree: Tree, file: string): Aliases {
  const { baseUrl, paths } = compilerOptions(tree, file);
  const locate = (folder: string, target: string): string =>
    target.startsWith(CONFIG_DIR)
      ? joinPath(folderOf(file), target.slice(CONFIG_DIR.length))
      : joinPath(folder, target);

  const base = baseUrl && locate(baseUrl.folder, baseUrl.value);
  const entries = Object.entries(paths?.value ?? {}).map(([key, targets]) => [
    key,
    stringsIn(targets).map((target) => locate(base ?? paths?.folder ?? ".", target)),
  ]);
  return { baseUrl: base, paths: Object.fromEntries(entries) };
}

function packageFolder(tree: Tree, folder: string): string {
  return folderOf(filesAbove(tree, folder, "package.json")[0] ?? "");
}

/** A tsconfig.json may only point to others, as Vite's does to tsconfig.app.json. Other packages keep theirs. */
const projectAliases = perTree((tree, file): Aliases => {
  const home = packageFolder(tree, folderOf(file));
  const referenced = stringsIn(readConfig(tree, file).references)
    .flatMap((reference) => configAt(tree, joinPath(folderOf(file), reference)) ?? [])
    .filter((other) => packageFolder(tree, folderOf(other)) === home);

  const all = [...referenced.reverse(), file].map((config) => compilerAliases(tree, config));
  const baseUrl = all.findLast((aliases) => aliases.baseUrl !== undefined)?.baseUrl;
  return { baseUrl, paths: Object.assign({}, ...all.map(({ paths }) => paths)) };
});

/** What the nearest tsconfig.json or jsconfig.json says for the files in a folder. */
export const declaredAliases = perTree((tree, folder): Aliases => {
  const [file] = filesAbove(tree, folder, "tsconfig.json", "jsconfig.json", "tsconfig.base.json");
  return file === undefined ? { paths: {} } : projectAliases(tree, file);
});

/** SvelteKit and Nuxt generate the tsconfig that declares these. No package can have such a name. */
const CONVENTIONS: Record<string, string[]> = {
  $lib: ["src/lib"],
  "~": ["app", "src", "."],
  "@": ["app", "src", "."],
  "~~": ["."],
  "@@": ["."],
  "#shared": ["shared"],
  "#server": ["server"],
};

const BUNDLER_CONFIG = /(?:^|\/)(?:svelte|nuxt|vite|vitest|astro|webpack|babel)\.config\.\w+$/;
const ALIAS_BLOCK = /\balias\s*:\s*\{([^{}]{0,4000})\}/;
/** `name: "folder"`, or the first string in a call such as `name: resolve(__dirname, "folder")`. */
const ALIAS_ENTRY = /([\w$@~#][\w$@~#/.-]{0,80})["']?\s*:[^"'\n]{0,80}["']([^"'\n]*)["']/g;

const packageAliases = perTree((tree, home): Aliases["paths"] => {
  const configured = filesIn(tree, home)
    .filter((file) => BUNDLER_CONFIG.test(file))
    .flatMap((file) => [...(ALIAS_BLOCK.exec(tree.read(file) ?? "")?.[1] ?? "").matchAll(ALIAS_ENTRY)])
    .map(([, name = "", target = ""]): [string, string[]] => [name.replace(/\/$/, ""), [target]]);

  return Object.fromEntries(
    [...Object.entries(CONVENTIONS), ...configured].flatMap(([name, targets]) => [
      [name, targets.map((target) => joinPath(home, target))],
      [`${name}/*`, targets.map((target) => joinPath(home, target, "*"))],
    ]),
  );
});

/** What the framework or the bundler adds. Their configs are code, so only literal entries can be read. */
export const bundlerAliases = perTree((tree, folder) => packageAliases(tree, packageFolder(tree, folder)));
