import { folderOf, nameOf } from "../../../ecosystem/paths.ts";
import { allFolders, closestTo, filesIn, filesNamed, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { groupBy } from "../../../project/collections.ts";
import { forLatest } from "../../../project/memo.ts";
import { wordsIn } from "../blocks.ts";
import type { SourceFile } from "../file.ts";
import { type ScannedSource, scanSource } from "../scan.ts";
import { expandGroups, type Import, type ImportSystem, type Resolution, resolvedTo, spanOf } from "./import.ts";

// Java, Kotlin, C# and PHP import by a name that the target declares. Rather than read every file for its namespace,
// this finds candidates by file or folder name, as their conventions and PSR-4 allow, and reads only those.

/** How many segments at the end of a name may be a type, its nested types and a member. */
const DEEPEST_MEMBER = 5;

const NAMESPACE = /\b(?:package|namespace)\s+([\w.\\]+)/;
const DEFINITION = /\b(?:class|interface|object|enum|record|struct|typealias|fun|va[lr])\s+(?:<[^<>]*>\s*)?([\w.]+)/g;

const outlineOf = perTree((tree, path) => {
  const code = scanSource({ path, text: tree.read(path) ?? "" })?.code ?? "";
  const defined = [...code.matchAll(DEFINITION)].map(([, name = ""]) => name.slice(name.lastIndexOf(".") + 1));
  // Slices would keep the whole text alive; a copy does not.
  return structuredClone({ namespace: NAMESPACE.exec(code)?.[1]?.replaceAll("\\", "."), defined });
});

function isIn(tree: Tree, file: string, namespace: string[]): boolean {
  const mirrored = namespace.length > 1 && `/${folderOf(file)}`.endsWith(`/${namespace.join("/")}`);
  return mirrored || outlineOf(tree, file).namespace === namespace.join(".");
}

/** The folder of Shop.Data may be named Data, data or Shop.Data. */
const foldersByLastWord = perTree((tree) =>
  groupBy(allFolders(tree), (folder) => nameOf(folder).replace(/^.*\./, "").toLowerCase()),
);

function filesOfNamespace(tree: Tree, namespace: string[], extensions: string[]): string[] {
  const folders = foldersByLastWord(tree).get(namespace.at(-1)?.toLowerCase() ?? "") ?? [];
  return folders
    .flatMap((folder) => filesIn(tree, folder))
    .filter((file) => extensions.some((extension) => file.endsWith(extension)) && isIn(tree, file, namespace));
}

const wordsOf = forLatest((file: SourceFile) => wordsIn(scanSource(file)?.code ?? ""));

/** An import of a whole namespace depends on the files whose types the importer names, or on all if it names none. */
function narrowed(tree: Tree, files: string[], importer: SourceFile): string[] {
  const mentioned = wordsOf(importer);
  const isType = (name: string): boolean => /^[A-Z]/.test(name) && mentioned.has(name);
  const used = files.filter((file) => outlineOf(tree, file).defined.some(isType));
  return used.length > 0 ? used : files;
}

function resolverFor(...extensions: string[]): ImportSystem["resolve"] {
  return ({ specifier, names }, file, tree): Resolution => {
    const segments = specifier.split(/[.\\]/).filter((segment) => segment !== "*");

    const whole = names === undefined ? filesOfNamespace(tree, segments, extensions) : [];
    if (whole.length > 0) return { files: narrowed(tree, whole, file) };

    // The last segments may be a nested type or a static member.
    for (let length = segments.length - 1; length > Math.max(0, segments.length - DEEPEST_MEMBER); length--) {
      const namespace = segments.slice(0, length);
      const named = extensions.flatMap((extension) => filesNamed(tree, `${segments[length]}${extension}`));
      const declaring = named.filter((candidate) => isIn(tree, candidate, namespace));
      if (declaring.length > 0) return resolvedTo(closestTo(file.path, declaring));
    }

    // Kotlin and C# let a file define what it is not named for, and PHP can import a namespace by its name.
    const neighbours = filesOfNamespace(tree, segments.slice(0, -1), extensions);
    const defining = neighbours.filter((one) => outlineOf(tree, one).defined.includes(segments.at(-1) ?? ""));
    if (defining.length > 0) return { files: defining };

    return { files: narrowed(tree, filesOfNamespace(tree, segments, extensions), file) };
  };
}

function lastName(specifier: string): string[] | undefined {
  return /\w+$/.exec(specifier.slice(-200))?.slice(0, 1);
}

function jvmImports({ code }: ScannedSource): Import[] {
  return [...code.matchAll(/(?<![\w.])import[ \t]+(?:static\s+)?([\w.]+\*?)/g)].map((match) => {
    const specifier = match[1] ?? "";
    return { specifier, ...spanOf(match), names: lastName(specifier) };
  });
}

const USING = /\busing\s+(?:static\s+|\w+\s*=\s*)?(?:global::)?([\w.]+)\s*[;<]/g;

function csharpImports({ code }: ScannedSource): Import[] {
  return [...code.matchAll(USING)].map((match) => ({ specifier: match[1] ?? "", ...spanOf(match) }));
}

/** A `use`, or a name written out from the root, such as \App\Models\User. */
const PHP_NAME = /(?<![\w$>:])use\s+([\w\s\\{},]+);?|(?<![\w\\])(?:\\\w+){2,}/g;

function phpImports({ code }: ScannedSource): Import[] {
  // Within a class, `use` mixes in a trait, by a name that an import above has already given.
  const firstClass = code.search(/^(?:(?:final|abstract|readonly) ){0,2}(?:class|trait|enum) /m);

  return [...code.matchAll(PHP_NAME)].flatMap((match) =>
    expandGroups(match[1] ?? match[0])
      .filter(({ path }) => firstClass === -1 || match.index < firstClass || path.includes("\\"))
      .map(({ path }) => ({ specifier: path.replace(/^\\/, ""), ...spanOf(match), names: lastName(path) })),
  );
}

export const jvm: ImportSystem = { separator: ".", extract: jvmImports, resolve: resolverFor(".java", ".kt") };
export const csharp: ImportSystem = { separator: ".", extract: csharpImports, resolve: resolverFor(".cs") };
export const php: ImportSystem = { separator: "\\", extract: phpImports, resolve: resolverFor(".php") };
