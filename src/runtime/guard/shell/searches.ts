import { type Arguments, isOneOf, parseArguments } from "../arguments.ts";
import { topOf } from "../checkouts.ts";
import { type Command, isKnown } from "../effect.ts";
import { below, filesAt, nameOf, parentOf } from "../places.ts";
import { isPrivate, type SecretLine, secretFilesIn } from "../secret-files.ts";
import { expandBraces, matchesWildcard } from "../wildcard.ts";
import { locate, type Touched } from "./files.ts";
import { ANY_DEPTH } from "./find.ts";
import type { Scope } from "./scope.ts";
import { printsSecret, type Syntax } from "./search-patterns.ts";

const VALUED =
  "-e --regexp -f --file -A -B -C --context --after-context --before-context -m --max-count --max-depth " +
  "-g --glob --iglob -t --type -T --include --exclude --exclude-dir";

/** Says which files below a folder a program opens, by their path from there, and whether it prints their secrets. */
interface Sweep {
  opens(file: string): boolean;
  prints(lines: SecretLine[]): boolean;
}

/** The files of secrets that a program would print from, where its operands name only a folder above them. */
function sweptUp(operands: readonly string[], { opens, prints }: Sweep, scope: Scope): string[] {
  if (scope.host === "server") return [];

  return operands.flatMap((operand) => {
    const path = locate(operand, scope);
    // `find . -name '*.yml'` hands on files of that name from any depth.
    const [folders, name] = isFound(operand) ? [[parentOf(path)], nameOf(path)] : [filesAt(path), "*"];

    return folders.flatMap((folder) => {
      scope.trace.spend(1);
      const opened = secretFilesIn(folder, name).filter(({ file }) => opens(below(folder, file) ?? ""));
      return opened.filter(({ file, lines }) => prints(lines) && isPrivate(file)).map(({ file }) => file);
    });
  });
}

/** Whether an operand stands for what `find` found. */
function isFound(operand: string): boolean {
  return operand.includes(ANY_DEPTH);
}

/** cat, head and their like. */
export function view({ args }: Command, scope: Scope): Touched {
  const { operands } = parseArguments(args);
  const sweep: Sweep = { opens: () => true, prints: () => true };
  return { reads: [...operands, ...sweptUp(operands.filter(isFound), sweep, scope)] };
}

/** grep, rg and their like. */
export function search(command: Command, scope: Scope): Touched {
  const { name, args } = command;
  const options = parseArguments(args, VALUED);
  // These tell whether a key is there, and not its value.
  const listsOnly = options.has("-q --quiet -c --count -l --files-with-matches --files");
  if ((listsOnly && name !== "findstr") || (options.has("-L") && name === "grep")) return {};

  const isByOption = options.has("-e --regexp -f --file");
  const patterns = isByOption ? options.values("-e --regexp") : options.operands.slice(0, 1);
  const files = options.operands.slice(isByOption ? 0 : 1);
  const included = options.values("--include -g --glob --iglob").filter((glob) => glob[0] !== "!");

  // A pattern that is not known may match anything. A team's own script is trusted with it.
  const isOpen = options.has("-f --file") || !patterns.every(isKnown);
  const sweep: Sweep = {
    opens: (file) => isSelected(file, included, options) && (!isHidden(file) || opensHidden(command, options)),
    prints: (lines) => (isOpen ? !scope.scriptArgs : printsSecret(lines, patterns, syntaxOf(name, options), options)),
  };

  const starts = files.length === 0 && (command.stdin === "" || options.has("-r -R")) ? ["."] : files;
  const swept = starts.filter((start) => isFound(start) || opensIgnored(start, command, options, scope));
  return { reads: [...files, ...included, ...sweptUp(swept, sweep, scope)] };
}

function syntaxOf(name: string, options: Arguments): Syntax {
  if (name === "fgrep" || options.has("-F --fixed-strings -Q --literal")) return "fixed";
  return name === "grep" && !options.has("-E -P --extended-regexp --perl-regexp") ? "basic" : "extended";
}

function isHidden(file: string): boolean {
  return /(^|\/)\./.test(file);
}

/** In ripgrep, a glob that takes in everything overrides both .gitignore and the dot of a hidden name. */
function takesEverything(options: Arguments): boolean {
  return options.values("-g --glob --iglob").some((glob) => isOneOf(glob, "* ** **/*"));
}

function opensHidden({ name, args }: Command, options: Arguments): boolean {
  if (!isOneOf(name, "rg ag") || args.some(isFound)) return true;

  // One -u lifts .gitignore in ripgrep, and a second takes in hidden files.
  const switches = args.filter((word) => /^-[a-z]+$/i.test(word)).join("");
  const isUnrestricted = (name === "rg" ? /u.*u/ : /u/).test(switches);
  return options.has("--hidden -.") || takesEverything(options) || isUnrestricted;
}

/** Whether a search goes down into a folder with no .gitignore to hold it back. */
function opensIgnored(start: string, { name }: Command, options: Arguments, scope: Scope): boolean {
  if (!isOneOf(name, "rg ag")) {
    return name === "ack" || options.has("-r -R --recursive --dereference-recursive --directories");
  }

  const unrestricting = name === "ag" ? "-u -U --unrestricted" : "-u --unrestricted --no-ignore --no-ignore-vcs";
  if (takesEverything(options) || options.has(unrestricting)) return true;

  const path = locate(start, scope);
  return below(scope.trace.places.root, path) === undefined && topOf(path) === undefined;
}

function isSelected(file: string, included: readonly string[], options: Arguments): boolean {
  const fits = (globs: readonly string[], names: readonly string[]): boolean =>
    globs.flatMap(expandBraces).some((glob) => {
      const last = nameOf(glob.replace(/\/\**$/, "")).replace(/^\*\*$/, "*");
      return names.some((name) => matchesWildcard(last, name));
    });

  const names = file.split("/");
  const negated = options.values("-g --glob --iglob").flatMap((glob) => (glob[0] === "!" ? glob.slice(1) : []));
  if (fits(negated, names) || fits(options.values("--exclude-dir"), names.slice(0, -1))) return false;
  if (fits(options.values("--exclude"), names.slice(-1))) return false;

  // A type of ripgrep's, such as `json`, is mostly named after its extension.
  const wanted = [...included, ...options.values("-t --type").map((type) => `*.${type}`)];
  return wanted.length === 0 || fits(wanted, names.slice(-1));
}
