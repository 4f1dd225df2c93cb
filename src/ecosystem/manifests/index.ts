import { groupBy } from "../../project/collections.ts";
import { recovering } from "../../project/errors.ts";
import { parseJson } from "../../project/json/parse.ts";
import { parseToml } from "../../project/toml.ts";
import { parseYaml } from "../../project/yaml.ts";
import { field, keysOf, textsOf } from "../fields.ts";
import { folderOf } from "../paths.ts";
import { filesNamed, perTree, type Tree } from "../tree.ts";
import { readCMakeLists, readCMakePresets } from "./cmake.ts";
import { readDenoConfig } from "./deno.ts";
import type { ManifestReader, ProjectManifest } from "./manifest.ts";
import { readMixProject } from "./mix.ts";
import { readPyproject, readRequirements, setupExtras } from "./python.ts";

export type { ProjectManifest };

/** For a format with a table of dependencies for production, and others for development. */
function withTables(parse: (text: string, file: string) => unknown, main: string, ...others: string[]): ManifestReader {
  return (text, file) => {
    const data = parse(text, file);
    const production = keysOf(field(data, main));
    const dependencies = [...production, ...keysOf(...others.map((table) => field(data, table)))];
    return { data, name: textsOf(field(data, "name"))[0], dependencies, production };
  };
}

const readCargo: ManifestReader = (text, file) => {
  const data = parseToml(text, file);
  const tables = [field(data, "dependencies"), field(data, "workspace", "dependencies")];
  return { data, name: textsOf(field(data, "package", "name"))[0], dependencies: keysOf(...tables) };
};

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
}

const readGoModule: ManifestReader = (text) => {
  const withoutMajor = (module: string): string => module.replace(/\/v\d+$/, "");
  const [importPath] = captured(text, /^module[ \t]+"?([^\s"]+)/gm);
  const direct = captured(text, /^(?:require)?[ \t]*(\S+) v(?!.*\/\/ indirect)/gm);

  const name = importPath && withoutMajor(importPath).split("/").at(-1);
  return { name, importPath, dependencies: direct.map(withoutMajor) };
};

/** For build files that are code or XML: every word outside a comment may be a dependency. */
const readWords: ManifestReader = (text) => {
  const code = text.replace(/<!--[\s\S]*?(?:-->|$)/g, "").replace(/^[ \t]*(?:#|\/\/).*/gm, "");
  const [artifact] = captured(code.replace(/<parent>[\s\S]*<\/parent>/, ""), /<artifactId>([^<]+)</g);
  const name = artifact ?? captured(code, /rootProject\.name\s*=\s*["']([^"']+)/g)[0];
  return { name, dependencies: code.match(/[\w.-]+/g) ?? [] };
};

/** A section of setup.cfg, such as `[flake8]`, sets a tool up and does not install it. */
const readSetup: ManifestReader = (text, file) => ({
  ...readWords(text.replace(/^\[.*\]/gm, ""), file),
  extras: setupExtras(text),
});

const READERS: [RegExp, ManifestReader][] = [
  [/package\.json$/, withTables(parseJson, "dependencies", "devDependencies")],
  [/composer\.json$/, withTables(parseJson, "require", "require-dev")],
  [/pubspec\.yaml$/, withTables((text, file) => parseYaml(text, file).value, "dependencies", "dev_dependencies")],
  [/Pipfile$/, withTables(parseToml, "packages", "dev-packages")],
  [/pyproject\.toml$/, readPyproject],
  [/setup\.(py|cfg)$/, readSetup],
  [/Cargo\.toml$/, readCargo],
  [/go\.mod$/, readGoModule],
  [/deno\.jsonc?$/, readDenoConfig],
  [/mix\.exs$/, readMixProject],
  [/CMakeLists\.txt$/, readCMakeLists],
  [/CMakePresets\.json$/, readCMakePresets],
  [/\.(tf|tofu|lock)$/, () => ({ dependencies: [] })],
  [/\.(txt|in)$/, readRequirements],
  [/Gemfile$/, (text) => ({ dependencies: captured(text, /^[ \t]*gem[ (]+["']([^"']+)/gm) })],
];

/** Fails with the file and line when the text is not valid. */
export function parseProjectManifest(text: string, file: string): ProjectManifest {
  const read = READERS.find(([name]) => name.test(file))?.[1] ?? readWords;
  const { dependencies, ...rest } = read(text, file);
  return { file, ...rest, dependencies: dependencies.map((name) => name.toLowerCase()) };
}

/** Undefined when the text is not valid, as the manifest of a project template often is not. */
export function tryManifest(text: string, file: string): ProjectManifest | undefined {
  return recovering<ProjectManifest | undefined>(
    () => parseProjectManifest(text, file),
    () => undefined,
  );
}

export const manifestAt = perTree((tree, file) => tryManifest(tree.read(file) ?? "", file));

/** The folders of a language's manifests, by the name that code imports each project by. */
export function projectsNamed(manifestName: string): (tree: Tree, name: string) => string[] {
  // Cargo reads a hyphen in a name as an underscore.
  const fold = (name = ""): string => name.replaceAll("-", "_");
  const index = perTree((tree) =>
    groupBy(filesNamed(tree, manifestName), (file) => {
      const manifest = manifestAt(tree, file);
      return fold(manifest?.importPath ?? manifest?.name);
    }),
  );

  return (tree, name) => index(tree).get(fold(name))?.map(folderOf) ?? [];
}
