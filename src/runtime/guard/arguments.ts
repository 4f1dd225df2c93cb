import type { Command } from "./effect.ts";
import { matchesWildcard } from "./wildcard.ts";

/** Whether `word` is in a list written as one string with spaces. */
export function isOneOf(word: string | undefined, list: string): boolean {
  // The plain search comes first, because it nearly always settles the matter and builds no string.
  if (!word || !list.includes(word)) return false;
  return !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/** The row for a program, in a table whose keys are lists of programs. */
export function rowFor<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  for (const names in table) if (isOneOf(name, names)) return table[names];
  return undefined;
}

export interface Arguments {
  operands: string[];
  /** Takes a list. In `--h[ard]`, the part in brackets may be cut short, as git and GNU tools allow. */
  has(options: string): boolean;
  values(options: string): string[];
}

function isSpelling(given: string, option: string): boolean {
  const shortest = option.indexOf("[");
  if (shortest === -1) return given === option;
  return given.length >= shortest && option.replace("[", "").slice(0, -1).startsWith(given);
}

/** Splits as getopt does. `valued` lists the options that take a value; `leading` ends options at the first operand. */
export function parseArguments(args: readonly string[], valued = "", leading = false): Arguments {
  const names = new Set<string>();
  const values: [name: string, value: string][] = [];
  const add = (name: string, value?: string): void => {
    names.add(name);
    if (value !== undefined) values.push([name, value]);
  };
  let operands: string[] = [];

  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    const isOption = word.startsWith("-") && word !== "-";

    if (word === "--" || (leading && !isOption)) {
      operands = operands.concat(args.slice(word === "--" ? at + 1 : at));
      break;
    }

    if (!isOption) operands.push(word);
    else if (isOneOf(word, valued)) add(word, args[++at]);
    else if (word.startsWith("--")) add(...splitAssignment(word));
    else {
      const letters = [...word.slice(1, 32)];
      const last = letters.findIndex((letter) => isOneOf(`-${letter}`, valued));
      for (const letter of last === -1 ? letters : letters.slice(0, last)) add(`-${letter}`);
      if (last !== -1) add(`-${letters[last]}`, word.slice(last + 2) || args[++at]);
    }
  }

  const isListed = (name: string, list: string): boolean => list.split(" ").some((option) => isSpelling(name, option));
  return {
    operands,
    has: (list) => [...names].some((name) => isListed(name, list)),
    values: (list) => values.flatMap(([name, value]) => (isListed(name, list) ? value : [])),
  };
}

export function splitAssignment(word: string): [name: string, value?: string] {
  const equals = word.indexOf("=");
  return equals === -1 ? [word] : [word.slice(0, equals), word.slice(equals + 1)];
}

/** A word after an option may be its value, unless it is one of these subcommands. */
const VERBS = "run run-script get describe logs install add view help commit log plan list ls test build";

/**
 * Whether the arguments say a phrase such as `delete ns|namespace`. Options match anywhere. Other words match in order
 * from the start, with options and their values between them; `**` skips any number of words.
 */
export function saysPhrase(args: readonly string[], phrase: readonly string[]): boolean {
  const fits = (pattern: string, word: string): boolean =>
    pattern.split("|").some((each) => matchesWildcard(each, word) || (each[0] === "-" && givesOption(word, each)));

  const options = phrase.filter((word) => word.startsWith("-"));
  if (!options.every((option) => args.some((word) => fits(option, word)))) return false;

  const words = phrase.filter((word) => !word.startsWith("-"));
  let next = 0;
  for (const [at, word] of args.entries()) {
    const skipping = words[next] === "**";
    const wanted = words[skipping ? next + 1 : next];
    if (wanted === undefined) return true;
    if (word.startsWith("-") || word.startsWith("+")) continue;

    const before = args[at - 1] ?? "";
    const mayBeValue = before.startsWith("-") && !before.includes("=") && !isOneOf(word, VERBS);
    if (fits(wanted, word)) next += skipping ? 2 : 1;
    else if (!skipping && !mayBeValue) return false;
  }
  return words.slice(next).every((word) => word === "**");
}

function givesOption(word: string, option: string): boolean {
  if (option.length === 2 && /^-[a-zA-Z]{2,4}$/.test(word)) return word.includes(option.charAt(1));
  return word.startsWith(`${option}=`) && word !== `${option}=false`;
}

/** Programs, each with the phrases that a rule stops. An empty phrase stands for any use of the program. */
export type Phrases = Readonly<Record<string, readonly string[]>>;

/** Options whose value is a name that the user chose, as in `mvn -P deploy`, and so may look like a subcommand. */
const NAMING_OPTIONS: Readonly<Record<string, string>> = {
  "mvn mvnw": "-P --activate-profiles -pl --projects -f --file -rf",
  "gradle gradlew": "-x --exclude-task -p --project-dir --task --group --tests",
  npm: "-w --workspace --prefix",
  "pnpm yarn bun": "-F --filter -C --dir --cwd",
  "cargo uv poetry": "-p -C --directory --project",
  "kubectl oc k helm": "-n --namespace --context",
};

/** Whether the command says one of its program's phrases, and means it. */
export function saysAny(command: Command, table: Phrases): boolean {
  const phrases = rowFor(table, command.name);
  if (!phrases) return false;

  const naming = rowFor(NAMING_OPTIONS, command.name) ?? "";
  const words = command.args.filter((word, at, all) => !isOneOf(word, naming) && !isOneOf(all[at - 1], naming));
  return phrases.some((phrase) => saysPhrase(words, phrase.split(" ").filter(Boolean))) && !isRehearsal(command);
}

/** A dry run, or a request for help. */
export function isRehearsal({ args }: Pick<Command, "args">): boolean {
  const isDryRun = (word: string): boolean => /^--dry-?run(=(?!false|none).*)?$/i.test(word);
  const asksForHelp = args.at(-1) === "-h" || args.at(-1) === "help";
  return (
    asksForHelp ||
    args.some((word) => isDryRun(word) || isOneOf(word.toLowerCase(), "--help -help -whatif --preview-only"))
  );
}
