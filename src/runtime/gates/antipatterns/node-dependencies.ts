import { isBuiltin } from "node:module";
import { keysOf } from "../../../ecosystem/fields.ts";
import { filesAbove, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { bundlerAliases } from "../../source/imports/aliases.ts";
import { mapSpecifier, readPackage, splitSpecifier, workspacePackage } from "../../source/imports/node-packages.ts";

const PACKAGE_NAME = /^(?:@[\w-][\w.-]*\/)?\w[\w.-]*$/;
const FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies", "engines"];

/** Modules that a runtime has built in. Node lists its own. */
const RUNTIME = /^(?:bun|k6|meteor)$/;

/** What a framework lets its users import without declaring it. */
const BROUGHT_BY: Record<string, RegExp> = {
  next: /^(?:server-only|client-only|styled-jsx)$/,
  nuxt: /^(?:vue|vue-router|h3|ofetch|nitropack|defu|ufo|consola|@nuxt\/(?:kit|schema))$/,
  expo: /^@expo\//,
  vitepress: /^vue$/,
  "@docusaurus/core": /^@(?:docusaurus|theme|theme-original|site|generated)\//,
  "ember-source": /^@(?:ember|glimmer)\//,
  "@nestjs/platform-express": /^(?:express|multer)$/,
  "@nestjs/platform-fastify": /^fastify$/,
  jest: /^@jest\//,
};

/** Undefined where no package.json governs the folder, or where Deno's import map may. */
const declaredFor = perTree((tree, folder): Set<string> | undefined => {
  const files = filesAbove(tree, folder, "package.json", "deno.json", "deno.jsonc");
  const manifests = files.map((file) => (file.endsWith("package.json") ? readPackage(tree, file) : undefined));
  if (manifests.length === 0 || manifests.includes(undefined)) return undefined;

  return new Set(manifests.flatMap((manifest) => keysOf(...FIELDS.map((field) => manifest?.[field]))));
});

/** The patterns of every `declare module "name"`, in the form of an alias map. */
const ambientModules = perTree((tree) => {
  const declarations = [...tree.allPaths()].filter((file) => file.endsWith(".d.ts"));
  const names = declarations.flatMap((file) => tree.read(file)?.match(/(?<=^declare module ["'])[^"'\n]+/gm) ?? []);
  return Object.fromEntries(names.map((name) => [name, name]));
});

export function undeclaredInNode(specifier: string, folder: string, tree: Tree): string | undefined {
  const { name } = splitSpecifier(specifier.replace(/\?.*/, ""));
  const declared = declaredFor(tree, folder);
  if (!declared || declared.has(name) || !PACKAGE_NAME.test(name) || specifier.includes("!")) return undefined;

  const provided =
    isBuiltin(name) ||
    RUNTIME.test(name) ||
    declared.has(`@types/${name.replace(/^@(.*)\//, "$1__")}`) ||
    Object.entries(BROUGHT_BY).some(([framework, brought]) => declared.has(framework) && brought.test(name)) ||
    workspacePackage(tree, name, `${folder}/`) !== undefined ||
    mapSpecifier({ ...bundlerAliases(tree, folder), ...ambientModules(tree) }, specifier).length > 0;
  return provided ? undefined : name;
}
