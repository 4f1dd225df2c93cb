import { isOneOf, type Phrases, parseArguments, rowFor, saysAny } from "../arguments.ts";
import { type Command, CREDENTIAL, DOWNLOAD, isKnown, PROCESSES, SOME_NAME, UNKNOWN } from "../effect.ts";
import { baseName, nameOf, resolvePath } from "../places.ts";
import { printsCredential } from "./credentials.ts";
import { contentOf } from "./files.ts";
import { parseFind } from "./find.ts";
import { parseGit } from "./git.ts";
import type { Scope } from "./scope.ts";

const SOME_FILE = `./${UNKNOWN}\n`;
const REPLACING_SQL = `CREATE OR REPLACE TABLE ${UNKNOWN};`;

/** Commands that print what they fetch. */
const DOWNLOADS: Phrases = {
  "curl wget fetch http https xh": [""],
  "gh glab": ["api", "gist|snippet view", "release download"],
  aws: ["s3 cp"],
  gsutil: ["cat"],
  gcloud: ["storage cat"],
};

/** What a command would print, as far as that can be told without running it. */
export function outputOf(command: Command, scope: Scope): string {
  if (saysAny(command, DOWNLOADS)) return DOWNLOAD;
  if (printsCredential(command)) {
    scope.trace.credentialSource = command;
    return CREDENTIAL;
  }

  const printer = rowFor(PRINTERS, command.name);
  if (printer) return printer(command, scope);

  return command.stdin.includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN;
}

function operandsOf({ args }: Command): string[] {
  return parseArguments(args).operands;
}

const PRINTERS: Record<string, (command: Command, scope: Scope) => string> = {
  "echo yes": ({ args }) => {
    const hasOption = /^-[neE]+$/.test(args[0] ?? "");
    const text = args.slice(hasOption ? 1 : 0).join(" ");
    return `${hasOption && args[0]?.includes("e") ? withEscapes(text) : text}\n`;
  },
  printf,
  cat: (command, scope) => {
    const files = operandsOf(command);
    return files.length === 0 ? command.stdin : files.map((file) => contentOf(file, scope)).join("");
  },
  "tee sort uniq tr tac pv sponge awk cut": ({ stdin }) => stdin || UNKNOWN,
  "grep egrep rg head tail sed": ({ name, args, stdin }) => {
    const options = parseArguments(args);
    if (name.includes("grep") && options.has("-q -c") && stdin.includes(CREDENTIAL)) return "";
    if (name !== "sed" && options.has("-l -L --files --files-with-matches")) return SOME_FILE;
    // In `ls -a | grep .env`, the `*` of the listing becomes that hidden name. Any other filter leaves unknown names.
    const kept = /^\^?\\?(\.\w{1,32})\$?$/.exec(options.operands[0] ?? "")?.[1] ?? SOME_NAME;
    return (options.has("-v") ? stdin : stdin.replace(/(?<=^|\/)\*\/?$/gm, kept)) || UNKNOWN;
  },
  base64: ({ args, stdin }) => {
    if (!isKnown(stdin)) return stdin;
    return parseArguments(args).has("-d -D --decode") ? Buffer.from(stdin, "base64").toString() : UNKNOWN;
  },
  "jq yq xxd od hexdump rev fold less more bat": ({ stdin }) =>
    [CREDENTIAL, DOWNLOAD].find((kind) => stdin.includes(kind)) ?? UNKNOWN,
  // What these print replaces the tables of the database that it is piped into.
  "mysqldump mariadb-dump": () => REPLACING_SQL,
  pg_dump: ({ args }) => (parseArguments(args, "-d -h -U -t -n -f").has("-c --clean") ? REPLACING_SQL : UNKNOWN),
  "manage.py django-admin": ({ args }) => (args[0] === "sqlflush" ? REPLACING_SQL : UNKNOWN),
  "ps pgrep pidof get-process gps": () => PROCESSES,
  "true false : test [ mkdir exit": () => "",
  pwd: ({ cwd }) => cwd,
  whoami: (_, { trace }) => nameOf(trace.places.home),
  which: (command) => operandsOf(command)[0] ?? UNKNOWN,
  dirname: (command) => `${operandsOf(command)[0]}/..`,
  basename: (command) => baseName(operandsOf(command)[0] ?? ""),
  "date seq uuidgen uname": () => `0${UNKNOWN}`,
  "realpath readlink": (command) => resolvePath(command.cwd, operandsOf(command)[0] ?? UNKNOWN),
  mktemp: ({ args }, { trace }) => {
    const options = parseArguments(args, "-p");
    const [template] = options.operands;
    const folder = options.values("-p --tmpdir")[0] ?? trace.places.tmp;
    return template && !options.has("-t -p --tmpdir") ? template : `${folder}/tmp.${trace.effects.length}`;
  },
  ls: (command) => {
    const paths = operandsOf(command);
    const isListed = (each: string): boolean => each.includes("*") || nameOf(each).lastIndexOf(".") >= 0;
    return paths.length === 0 ? "./*\n" : paths.map((each) => (isListed(each) ? `${each}\n` : `${each}/*\n`)).join("");
  },
  kubectl: (command) => `${operandsOf(command)[1]}/${UNKNOWN}\n`,
  "find fd fdfind": (command) => `${parseFind(command).matches.join("\n")}\n`,
  git: (command, { trace }) => {
    const { verb, args } = parseGit(command);
    if (args.includes("--show-toplevel")) return trace.places.root;
    if (args.some((word) => isOneOf(word, "--git-dir --git-common-dir"))) return `${trace.places.root}/.git`;
    if (verb === "symbolic-ref" || args.some((word) => isOneOf(word, "--show-current --abbrev-ref"))) return "HEAD";
    return isOneOf(verb, "ls-files status") || args.includes("--name-only") ? SOME_FILE : UNKNOWN;
  },
};

function withEscapes(text: string): string {
  const character = (_: string, hex?: string, octal = ""): string =>
    String.fromCharCode(hex ? Number.parseInt(hex.slice(1), 16) : Number.parseInt(octal, 8) % 256);

  // A zero byte divides items, as a line end does.
  return text
    .replace(/\\(x[\da-fA-F]{1,2}|u[\da-fA-F]{4})|\\(0?[0-7]{1,3})/g, character)
    .replace(/\\n|\0/g, "\n")
    .replaceAll("\\t", "\t");
}

/** The format is used again until the values run out. */
function printf({ args }: Command, scope: Scope): string {
  const [format = "", ...values] = args[0] === "--" ? args.slice(1) : args;
  let output = "";
  let used = 0;

  do {
    scope.trace.spend(0, format);
    output += withEscapes(format).replace(/%[-\d.]{0,8}([a-z])/g, (_, kind) => {
      const value = values[used++] ?? "";
      return kind === "b" ? withEscapes(value) : value;
    });
  } while (used > 0 && used < values.length);
  return output;
}
