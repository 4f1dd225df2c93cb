import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import { type Command, DOWNLOAD, UNKNOWN } from "../effect.ts";
import { nameOf, realPath, resolvePath } from "../places.ts";
import { parseFind } from "./find.ts";
import { parseGit } from "./git.ts";
import type { Scope } from "./scope.ts";

/** Where images usually keep the project. */
const CONTAINER_WORKDIR = /^\/(usr\/src\/app|var\/www\/html|app|code|src|work|workspace)(?=\/|$)/;

function locate(file: string, { cwd, inContainer, trace }: Scope): string {
  const path = resolvePath(cwd, file);
  return inContainer && file.startsWith("/") ? path.replace(CONTAINER_WORKDIR, () => trace.places.root) : path;
}

/** What an earlier command of this action put in a file. Files on disk are not opened. */
export function contentOf(file: string, scope: Scope): string {
  return scope.trace.files.get(locate(file, scope)) ?? UNKNOWN;
}

export function readFile(file: string, scope: Scope, by?: Command): string {
  scope.trace.spend(1);
  scope.trace.effects.push({ kind: "read", path: locate(file, scope), by });
  return contentOf(file, scope);
}

export function writeFile(file: string, content: string, scope: Scope, how: { append?: boolean; by?: Command }): void {
  if (isOneOf(file, "/dev/null /dev/stdout /dev/stderr - $null nul NUL")) return;

  const { files, effects, spend } = scope.trace;
  const path = locate(file, scope);
  spend(1 + content.length / 1024);
  files.set(path, (how.append ? (files.get(path) ?? "") : "") + content);
  effects.push({ kind: "write", path, content, by: how.by });
}

export function deleteFile(file: string, recursive: boolean, scope: Scope, by: Command): void {
  if (file === "") return;

  // With a slash at its end, a link stands for the folder that it points to.
  const path = file.endsWith("/") ? realPath(locate(file, scope)) : locate(file, scope);
  scope.trace.spend(1);
  scope.trace.effects.push({ kind: "delete", path, recursive, by });
}

/** The files that a program touches, as its command line names them. */
interface Touched {
  reads?: readonly string[];
  writes?: readonly string[];
  /** What it writes, when that is known. */
  content?: string;
  deletes?: readonly string[];
  recursive?: boolean;
}

export function touchFiles(command: Command, scope: Scope): void {
  const touched = rowFor(PROGRAMS, command.name)?.(command, scope) ?? {};

  for (const file of touched.reads ?? []) readFile(file, scope, command);
  for (const file of touched.deletes ?? []) deleteFile(file, touched.recursive ?? false, scope, command);
  for (const file of touched.writes ?? []) writeFile(file, touched.content ?? UNKNOWN, scope, { by: command });
}

const VIEWERS =
  "cat tac nl head tail less more most bat batcat view strings xxd od hexdump base64 base32 cut sort uniq rev paste " +
  "column fold fmt pr tr diff sdiff cmp comm join iconv zcat dotenv-vault code open pbcopy xclip envsubst zip gpg";

const PROGRAMS: Record<string, (command: Command, scope: Scope) => Touched> = {
  [VIEWERS]: ({ args }) => ({ reads: parseArguments(args, "-x --exclude").operands }),
  "vi vim nvim nano emacs ed": ({ args }) => {
    const files = parseArguments(args, "-c").operands;
    return { reads: files, writes: files };
  },
  "grep egrep fgrep rg ag ack findstr": search,
  "sed gsed awk gawk jq yq perl": edit,
  "rm unlink rmdir shred srm trash trash-put": ({ args }) => {
    const options = parseArguments(args);
    return { deletes: options.operands, recursive: options.has("-r -R --r[ecursive]") };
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
    // Making a file executable is how a hook is repaired.
    return /^([ugoa]*\+r?x|0?7[057][05])$/.test(mode) ? {} : { writes: files };
  },
  dd: ({ args }) => {
    const valuesOf = (key: string): string[] =>
      args.filter((word) => word.startsWith(key)).map((word) => word.slice(3));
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
  "curl wget": download,
  git,
};

function search({ name, args }: Command): Touched {
  const valued = "-e --regexp -f --file -A -B -C -m -g --glob --iglob -t --type --include --exclude --exclude-dir";
  const options = parseArguments(args, valued);
  // These tell whether a key is there, and not its value.
  if (options.has("-q --quiet -c --count -l --files-with-matches --files") && name !== "findstr") return {};

  const files = options.operands.slice(options.has("-e --regexp -f --file") ? 0 : 1);
  return { reads: [...files, ...options.values("--include -g --glob --iglob").filter((glob) => glob[0] !== "!")] };
}

/** Programs that take a script and then files, and may change the files in place. */
function edit({ name, args }: Command): Touched {
  const scripted = name === "jq" || name === "yq" ? "--from-file" : "-e -f --expression --file";
  const words = args.filter((word, index) => word !== "" && !(word === "inplace" && args[index - 1] === "-i"));
  const options = parseArguments(words, name.endsWith("awk") ? `${scripted} -F -v` : scripted);
  const files = options.operands.slice(options.has(scripted) ? 0 : 1);

  if (!options.has("-i --in-place --inplace")) return { reads: files };
  return { writes: files, content: (options.has(scripted) ? options.values(scripted) : options.operands)[0] };
}

function copy({ name, args }: Command, scope: Scope): Touched {
  const remoteOptions = name === "scp" || name === "rsync" ? "-i -e -P -o -F --exclude --include" : "-t -m";
  const options = parseArguments(args, `${remoteOptions} --target-directory`);
  const [folder] = name === "rsync" ? [] : options.values("-t --target-directory");
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const target = folder ?? options.operands.at(-1);
  if (target === undefined || (name === "rsync" && options.has("-n --dry-run"))) return {};

  // A copy that is named like the original, such as .env.bak, is as well guarded as the original.
  const stem = (file: string): string => nameOf(file).replace(/(?<=.)\..*/, "");
  const isLocal = !/^[^/]{2,}:/.test(target);
  const exposed = sources.filter((source) => !isLocal || stem(source) !== stem(target));
  const mirrors = name === "rsync" && isLocal && options.has("--delete --delete-after --delete-before");

  return {
    reads: name === "ln" || name === "mv" ? [] : exposed,
    writes: [...sources.map((source) => `${target}/${nameOf(source)}`), target],
    content: contentOf(sources[0] ?? "", scope),
    deletes: name === "mv" ? sources : mirrors ? [`${target}/${UNKNOWN}`] : [],
    recursive: mirrors,
  };
}

function download({ name, args }: Command): Touched {
  const output = name === "curl" ? "-o --output" : "-O --output-document";
  const uploads = "-T --upload-file --post-file";
  const options = parseArguments(args, `${output} ${uploads} -d --data --data-binary -F --form -H -X -u`);

  const attached = options
    .values("-d --data --data-binary -F --form")
    .flatMap((value) => /^(?:\w+=)?[@<](.+)/.exec(value)?.[1] ?? []);
  const keepsName = name === "curl" ? options.has("-O --remote-name") : !options.has(output);
  const writes = keepsName
    ? options.operands.filter((word) => word.includes("://")).map(nameOf)
    : options.values(output);
  return { reads: [...attached, ...options.values(uploads)], writes, content: DOWNLOAD };
}

function git(command: Command): Touched {
  const { verb, args, cwd } = parseGit(command);
  const options = parseArguments(args, "-s --source -S -G -e --grep -b -B");
  const paths = options.operands.map((operand) => resolvePath(cwd, operand.replace(/^[\w~^/@{}.-]*:(?![/\\])/, "")));

  if (verb === "rm") return options.has("-n --dry-run") ? {} : { deletes: paths };
  if (verb === "mv") return { deletes: paths.slice(0, -1), writes: paths.slice(-1) };
  if (verb === "checkout" || verb === "restore") {
    // Going back to what is committed is a repair. Taking another revision's file is an edit.
    const [source] = verb === "restore" ? options.values("-s --source") : options.operands.slice(0, -1);
    const isEdit = source !== undefined && source !== "HEAD" && !source.startsWith(".");
    return isEdit ? { writes: paths } : {};
  }

  const printsContent = isOneOf(verb, "show diff blame cat-file") || (verb === "log" && options.has("-p --patch"));
  if (verb === "grep") return { reads: paths.slice(options.has("-e") ? 0 : 1) };
  return printsContent && !options.has("--stat --name-only --name-status --quiet") ? { reads: paths } : {};
}
