import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import { type Command, DOWNLOAD, UNKNOWN } from "../effect.ts";
import { nameOf, resolvePath, statOf } from "../places.ts";
import { contentOf, deleteFile, readFile, writeFile } from "./files.ts";
import { ANY_DEPTH, parseFind } from "./find.ts";
import { parseGit } from "./git.ts";
import type { Scope } from "./scope.ts";

/** The files that a program touches, as its command line names them. */
interface Touched {
  reads?: readonly string[];
  writes?: readonly string[];
  /** What it writes, when that is known. */
  content?: string;
  deletes?: readonly string[];
  recursive?: boolean;
}

/** Records what a well-known program does to files. */
export function touchFiles(command: Command, scope: Scope): void {
  const touched = rowFor(PROGRAMS, command.name)?.(command, scope) ?? {};

  for (const file of touched.reads ?? []) readFile(file, scope, command);
  for (const file of touched.deletes ?? []) deleteFile(file, touched.recursive ?? false, scope, command);
  for (const file of touched.writes ?? []) writeFile(file, touched.content ?? UNKNOWN, scope, { by: command });
}

const VIEWERS =
  "cat tac nl head tail less more most bat batcat view type strings xxd od hexdump hd base64 base32 cut sort uniq " +
  "rev paste column fold fmt expand pr shuf sdiff cmp comm join iconv zcat gzip gpg code open xclip pygmentize";

const PROGRAMS: Record<string, (command: Command, scope: Scope) => Touched> = {
  [VIEWERS]: ({ args }) => ({ reads: parseArguments(args).operands }),
  "diff zip 7z": ({ args }) => {
    const excluded = args.indexOf("-x");
    return { reads: parseArguments(excluded > 1 ? args.slice(0, excluded) : args, "-x --exclude").operands };
  },
  "vi vim nvim nano emacs ed": ({ args }) => {
    const files = parseArguments(args, "-c").operands;
    return { reads: files, writes: files };
  },
  "grep egrep fgrep rg ag ack findstr": search,
  "sed gsed awk gawk jq yq perl": edit,
  "rm grm unlink rmdir shred srm trash trash-put": ({ name, args }) => {
    const options = parseArguments(args);
    const isSearch = name !== "rmdir" && options.operands.some((file) => file.includes(ANY_DEPTH));
    return { deletes: options.operands, recursive: isSearch || options.has("-r -R --r[ecursive]") };
  },
  "rimraf del-cli": ({ args }) => ({ deletes: parseArguments(args).operands, recursive: true }),
  find: (command) => {
    const { matches, deletes } = parseFind(command);
    return deletes ? { deletes: matches, recursive: true } : {};
  },
  "cp mv install ln scp rsync": copy,
  "tee sponge": ({ args, stdin }) => ({ writes: parseArguments(args).operands, content: stdin }),
  "truncate touch": ({ args }) => ({ writes: parseArguments(args, "-s --size -r -d -t").operands }),
  "chmod chown": ({ args }) => {
    const [mode = "", ...files] = args.filter((word) => !/^-(-.*|[Rfvh]+)$/.test(word));
    // Adding a permission takes nothing away, and is how a hook is repaired.
    return /^([ugoa]*\+[rwxX]+|0?7[057][05])$/.test(mode) ? {} : { writes: files };
  },
  dd: ({ args }) => {
    const valuesOf = (key: string): string[] => args.flatMap((word) => (word.startsWith(key) ? word.slice(3) : []));
    return { reads: valuesOf("if="), writes: valuesOf("of=") };
  },
  tar: ({ args }) => {
    const creates = /^(-?[a-zA-Z]{0,6}c[a-zA-Z]{0,6}|--create)$/.test(args[0] ?? "");
    return creates ? { reads: parseArguments(args, "--exclude -X").operands } : {};
  },
  openssl: ({ args }) => {
    const printsKey =
      isOneOf(args[0], "rsa ec pkey pkcs8 pkcs12 base64 enc") &&
      !args.some((word) => isOneOf(word, "-pubout -out -check -modulus"));
    return printsKey ? { reads: parseArguments(args, "-in").values("-in") } : {};
  },
  xargs: ({ args }) => ({ reads: parseArguments(args, "-a --arg-file", true).values("-a --arg-file") }),
  "curl wget": download,
  "patch apply_patch": patch,
  git,
};

function search({ name, args }: Command): Touched {
  const valued =
    "-e --regexp -f --file -A -B -C --context --after-context --before-context -m --max-count --max-depth -g --glob --iglob -t -T --type " +
    "--include --exclude --exclude-dir";
  const options = parseArguments(args, valued);
  // These tell whether a key is there, and not its value.
  const listsOnly = options.has("-q --quiet -c --count -l --files-with-matches --files");
  if ((listsOnly && name !== "findstr") || (options.has("-L") && name === "grep")) return {};

  const files = options.operands.slice(options.has("-e --regexp -f --file") ? 0 : 1);
  return { reads: [...files, ...options.values("--include -g --glob --iglob").filter((glob) => glob[0] !== "!")] };
}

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
  return { writes: files, content: (options.has(scripted) ? options.values(scripted) : options.operands)[0] };
}

function copy({ name, args, cwd }: Command, scope: Scope): Touched {
  const valued = isOneOf(name, "scp rsync") ? "-e -o --exclude --include" : "-t -m --target-directory";
  const options = parseArguments(args, name === "scp" ? `${valued} -i -P -F` : valued);
  const [folder] = options.values("-t --target-directory");
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const target = folder ?? options.operands.at(-1);
  if (target === undefined || (name === "rsync" && options.has("-n --dry-run"))) return {};

  const isFolder = folder || target.endsWith("/") || statOf(resolvePath(cwd, target))?.isDirectory();
  const copyOf = (source: string): string => (isFolder ? `${target}/${nameOf(source)}` : target);
  const isLocal = !/^[^/]{2,}:/.test(target);
  const mirrors = name === "rsync" && isLocal && options.has("--delete --delete-after --delete-before");

  // A copy that is named like the original, such as .env.bak, is as well guarded as the original.
  const stem = (file: string): string => nameOf(file).replace(/(?<=.)\.(?!example|sample|template).*/, "");
  const exposed = sources.filter((source) => !isLocal || stem(source) !== stem(copyOf(source)));

  return {
    reads: name === "ln" || name === "mv" ? [] : exposed,
    writes: sources.map(copyOf),
    content: contentOf(sources[0] ?? "", scope),
    deletes: name === "mv" ? sources : mirrors ? [`${target}/${UNKNOWN}`] : [],
    recursive: mirrors,
  };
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
  return { writes: [...headers].map(([, file = ""]) => file), content: added.join("\n") };
}

function git(command: Command): Touched {
  const { verb, args, cwd } = parseGit(command);
  const options = parseArguments(args, "--source -S -G -e --grep -b -B --output");
  const included = options.operands.filter((operand) => !/^:(!|\^|\(exclude)/.test(operand));
  const paths = included.map((operand) => resolvePath(cwd, operand.replace(/^[\w~^/@{}.-]*:(?![/\\])/, "")));

  if (verb === "rm") return options.has("-n --dry-run --cached") ? {} : { deletes: paths };
  if (verb === "clean" && !options.has("-n --dry-run")) {
    return { deletes: paths.map((path) => `${path}/${UNKNOWN}`), recursive: true };
  }
  if (verb === "mv") return { deletes: paths.slice(0, -1), writes: paths.slice(-1) };
  if (verb === "apply") return options.has("--check --stat") ? {} : patch(command);
  if (verb === "grep") return { reads: paths.slice(options.has("-e") ? 0 : 1) };

  if (verb === "checkout" || verb === "restore") {
    // Going back to what is committed is a repair. Taking another revision's file is an edit.
    const named = options.operands
      .slice(0, -1)
      .filter((word) => word === args[args.indexOf("--") - 1] || !word.includes("."));
    const [source = "HEAD"] = verb === "restore" ? parseArguments(args, "-s --source").values("-s --source") : named;
    return source === "HEAD" ? {} : { writes: paths };
  }

  const printsContent = isOneOf(verb, "show diff blame cat-file") || (verb === "log" && options.has("-p --patch"));
  const reads = printsContent && !options.has("--stat --name-only --name-status --quiet") ? paths : [];
  return { reads, writes: options.values("--output") };
}
