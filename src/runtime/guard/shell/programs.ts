import { PATHS } from "../../../project/paths.ts";
import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import { topOf } from "../checkouts.ts";
import { type Command, DOWNLOAD, isKnown, UNKNOWN } from "../effect.ts";
import { nameOf, resolvePath } from "../places.ts";
import { contentOf, deleteFile, readFile, type Touched, writeFile } from "./files.ts";
import { ANY_DEPTH, parseFind } from "./find.ts";
import { parseGit } from "./git.ts";
import type { Scope } from "./scope.ts";
import { search, view } from "./searches.ts";
import { copy, copyTree, tar, unzip, zip } from "./transfers.ts";

/** Records what a well-known program does to files. */
export function touchFiles(command: Command, scope: Scope): void {
  const touched = (rowFor(PROGRAMS, command.name) ?? generate)(command, scope);
  const how = { by: command, extent: touched.extent };

  for (const file of touched.reads ?? []) readFile(file, scope, command);
  for (const file of touched.deletes ?? []) deleteFile(file, touched.recursive ?? false, scope, command);
  for (const file of touched.writes ?? []) writeFile(file, touched.content ?? UNKNOWN, scope, how);
}

const VIEWERS =
  "cat tac nl head tail less more most bat batcat view type strings xxd od hexdump hd base64 base32 cut sort uniq " +
  "rev paste column fold fmt expand pr shuf sdiff cmp comm join iconv zcat gzip gpg code open xclip pygmentize";

const PROGRAMS: Record<string, (command: Command, scope: Scope) => Touched> = {
  [VIEWERS]: view,
  diff: ({ args }) => ({ reads: parseArguments(args, "-x --exclude").operands }),
  "zip 7z 7za 7zz": zip,
  "tar gtar bsdtar": tar,
  unzip,
  "vi vim nvim nano emacs ed": ({ args }) => {
    const files = parseArguments(args, "-c").operands;
    return { reads: files, writes: files, extent: "edits" };
  },
  "grep egrep fgrep rg ag ack findstr": search,
  "sed gsed awk gawk jq yq perl": edit,
  "rm grm unlink rmdir shred srm sdelete trash trash-put": ({ name, args }) => {
    const options = parseArguments(args, name === "shred" ? "-n --iterations -s --size" : "");
    const isSearch = name !== "rmdir" && options.operands.some((file) => file.includes(ANY_DEPTH));
    return { deletes: options.operands, recursive: isSearch || options.has("-r -R --r[ecursive]") };
  },
  "rimraf del-cli": ({ args }) => ({ deletes: parseArguments(args).operands, recursive: true }),
  find: (command) => {
    const { matches, deletes } = parseFind(command);
    return deletes ? { deletes: matches, recursive: true } : {};
  },
  "cp mv install ln scp rsync": copy,
  "robocopy xcopy": copyTree,
  "tee sponge": ({ args, stdin }) => {
    const options = parseArguments(args);
    return { writes: options.operands, content: stdin, extent: options.has("-a --append") ? "adds" : undefined };
  },
  "truncate touch": ({ name, args }) => ({
    writes: parseArguments(args, "-s --size -r -d -t").operands,
    content: "",
    extent: name === "touch" ? "adds" : undefined,
  }),
  "sqlite3 sqlite litecli duckdb": changeDatabase,
  "chmod chown": ({ args }) => {
    const [mode = "", ...files] = args.filter((word) => !/^-(-.*|[Rfvh]+)$/.test(word));
    // Adding a permission takes nothing away, and is how a hook is repaired.
    return /^([ugoa]*\+[rwxX]+|0?7[057][05])$/.test(mode) ? {} : { writes: files, extent: "adds" };
  },
  "dd dcfldd dc3dd": ({ args }, scope) => {
    const valuesOf = (key: string): string[] => args.flatMap((word) => (word.startsWith(key) ? word.slice(3) : []));
    return { reads: valuesOf("if="), writes: valuesOf("of="), content: contentOf(valuesOf("if=")[0] ?? "-", scope) };
  },
  openssl: ({ args }) => {
    const printsKey =
      isOneOf(args[0], "rsa ec pkey pkcs8 pkcs12 base64 enc") &&
      !args.some((word) => isOneOf(word, "-pubout -out -check -modulus"));
    const options = parseArguments(args, "-in -out -keyout");
    return { reads: printsKey ? options.values("-in") : [], writes: options.values("-out -keyout") };
  },
  ddrescue: ({ args }) => ({ writes: parseArguments(args, "-b -c -r").operands.slice(1, 2) }),
  "ssh-keygen": ({ args }) => {
    const options = parseArguments(args, "-f -t -b -C -N -P -F -R -E -m -s -I -Y");
    return options.has("-y -l -e -i -p -c -F -R -H -L -B -s -Y") ? {} : { writes: options.values("-f") };
  },
  gio: ({ args: [verb, ...args] }) => (verb === "remove" ? { deletes: parseArguments(args).operands } : {}),
  xargs: ({ args }) => ({ reads: parseArguments(args, "-a --arg-file", true).values("-a --arg-file") }),
  "curl wget": download,
  "patch apply_patch": patch,
  git,
};

/** Programs that take a script and then files, and may change the files in place. */
function edit({ name, args }: Command): Touched {
  const scripted = name.endsWith("q") ? "--from-file" : "-e -f --expression --file";
  const isSetting = (index: number): boolean =>
    [args[index - 1], args[index - 2]].some((option) => isOneOf(option, "--arg --argjson")) ||
    (args[index - 1] === "-i" && ["", "inplace"].includes(args[index] ?? "")) ||
    (name === "yq" && isOneOf(args[index], "e eval eval-all"));

  const words = args.filter((_, index) => !isSetting(index));
  const options = parseArguments(words, name.endsWith("awk") ? `${scripted} -F -v` : scripted);
  const files = options.operands.slice(options.has(scripted) ? 0 : 1);

  if (!options.has("-i --in-place --inplace")) return { reads: files };
  const [content] = options.has(scripted) ? options.values(scripted) : options.operands;
  return { writes: files, content, extent: "edits" };
}

const SQL_CHANGE = /\b(insert|update|delete|drop|alter|replace|truncate|create)\b|\.(read|restore|import)\b/i;

/** A database in a file may change unless it is given only queries. Its newest rows may still be in its -wal file. */
function changeDatabase({ args, stdin }: Command): Touched {
  const [file, ...statements] = parseArguments(args, "-cmd -init -separator -newline -nullvalue -c -e").operands;
  if (file === undefined || file === ":memory:" || args.some((word) => /^--?readonly$/.test(word))) return {};

  const sql = [...args.filter((word) => word !== file), stdin].join("\n");
  const mayChange = SQL_CHANGE.test(sql) || !isKnown(statements.join("") + stdin);
  return mayChange ? { writes: [file, `${file}-wal`], extent: "edits" } : {};
}

/** A project generator, such as `npm create vite . -- --overwrite`, that is told to clear or write over its folder. */
function generate({ name, args }: Command): Touched {
  const isByName = name.startsWith("create-") && name !== "create-harness";
  const isByVerb =
    isOneOf(name, "npm pnpm yarn bun") && isOneOf(args[0], "create init") && !args[1]?.startsWith("harness");
  if (!isByName && !isByVerb) return {};

  const words = args.filter((word) => word !== "--");
  const options = parseArguments(words, "-t --template");
  const folder = options.operands[isByName ? 0 : 2];
  if (folder === undefined || !options.has("--overwrite --force -f")) return {};

  // Such generators spare .git and nothing else.
  return { deletes: [`${folder}/${UNKNOWN}`, `${folder}/${PATHS.policy}`], recursive: true };
}

function download({ name, args }: Command): Touched {
  const output = name === "curl" ? "-o --output" : "-O --output-document";
  const uploads = "-T --upload-file --post-file";
  const bodies = "-d --data --data-binary -F --form";
  const options = parseArguments(args, `${output} ${uploads} ${bodies} -H -X -u`);

  const attached = options.values(bodies).flatMap((value) => /^(?:\w+=)?[@<](.+)/.exec(value)?.[1] ?? []);
  const keepsName = name === "curl" ? options.has("-O --remote-name") : !options.has(output);
  const urls = options.operands.filter((word) => word.includes("://"));
  const writes = keepsName ? urls.map(nameOf) : options.values(output);
  return { reads: [...attached, ...options.values(uploads)], writes, content: DOWNLOAD };
}

/** A unified diff, or the patch format that Codex also accepts through its shell. */
function patch({ args, stdin }: Command): Touched {
  const text = `${args.join("\n")}\n${stdin}`;
  const headers = text.matchAll(/^(?:\*\*\* (?:\w+ File|Move to): |--- a\/|\+\+\+ (?:b\/)?)([^\t\n]+)/gm);
  const added = text.split("\n").flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
  return { writes: [...headers].map(([, file = ""]) => file), content: added.join("\n"), extent: "edits" };
}

function git(command: Command, scope: Scope): Touched {
  const { verb, args, cwd } = parseGit(command);
  const options = parseArguments(args, "--source -S -G -e --grep -b -B --output");
  const included = options.operands.filter((operand) => !/^:(!|\^|\(exclude)/.test(operand));
  const paths = included.map((operand) => resolvePath(cwd, operand.replace(/^[\w~^/@{}.-]*:(?![/\\])/, "")));

  if (verb === "rm") return options.has("-n --dry-run --cached") ? {} : { deletes: paths };
  if (verb === "clean" && !options.has("-n --dry-run")) {
    return { deletes: (paths.length > 0 ? paths : [cwd]).map((path) => `${path}/${UNKNOWN}`), recursive: true };
  }
  if (verb === "mv") return { deletes: paths.slice(0, -1), writes: paths.slice(-1) };
  if (verb === "apply") return options.has("--check --stat") ? {} : patch(command);
  if (verb === "grep") {
    const searchesIgnored = options.has("--no-index --no-exclude-standard") && !options.has("--exclude-standard");
    if (searchesIgnored) return search({ ...command, name: "grep", args: ["-r", ...args], cwd }, { ...scope, cwd });
    return { reads: paths.slice(options.has("-e") ? 0 : 1) };
  }

  if (verb === "checkout" || verb === "restore") {
    // Going back to what is committed is a repair. Taking another revision's file is an edit.
    const named = options.operands
      .slice(0, -1)
      .filter((word) => word === args[args.indexOf("--") - 1] || !word.includes("."));
    const [source = "HEAD"] = verb === "restore" ? parseArguments(args, "-s --source").values("-s --source") : named;
    if (source !== "HEAD") return { writes: paths };

    // The checkpoint of the whole checkout holds the edits that this takes back, but not those in another checkout.
    return topOf(cwd) === topOf(scope.trace.places.root) ? {} : { writes: paths, extent: "edits" };
  }

  const printsContent = isOneOf(verb, "show diff blame cat-file") || (verb === "log" && options.has("-p --patch"));
  const reads = printsContent && !options.has("--stat --name-only --name-status --quiet") ? paths : [];
  return { reads, writes: options.values("--output") };
}
