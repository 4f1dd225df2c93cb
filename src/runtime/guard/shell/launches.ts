import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import { type Command, UNKNOWN } from "../effect.ts";
import { assertFits } from "../limits.ts";
import { nameOf } from "../places.ts";
import { INTERPRETERS } from "../program-kinds.ts";
import { contentOf } from "./files.ts";
import { parseFind } from "./find.ts";
import { parseGit } from "./git.ts";
import { followCalls } from "./inline-code.ts";
import { interpreterLaunches } from "./interpreters.ts";
import type { Scope } from "./scope.ts";
import { type Launch, unwrap } from "./wrappers.ts";

/** The commands and scripts that a command starts. */
export function launchesOf(command: Command, scope: Scope): Launch[] {
  const launcher = rowFor(LAUNCHERS, command.name.replace(/[\d.]{1,6}$/, ""));
  return launcher ? launcher(command, scope) : unwrap(command);
}

const LAUNCHERS: Record<string, (command: Command, scope: Scope) => Launch[]> = {
  "sh bash zsh dash ksh mksh ash fish csh tcsh": shell,
  "powershell pwsh": powershell,
  cmd: ({ args }) => {
    const start = args.findIndex((word) => /^\/\/?[ck]$/i.test(word)) + 1;
    return start === 0 ? [] : [{ dialect: "cmd", script: args.slice(start).join(" ") }];
  },
  "xargs parallel": xargs,
  "find fd fdfind": (command, scope) => {
    const { matches, commands } = parseFind(command);
    return commands.flatMap((words) => matches.map((match) => ({ words: substitute(words, "{}", match, scope) })));
  },
  ssh: ({ args, stdin }, { trace }) => {
    const valued = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";
    const words = parseArguments(parseArguments(args, valued, true).operands.slice(1), valued, true).operands;
    const input = words.length > 0 ? { script: words.join(" ") } : { script: stdin, stdin: "" };
    return [{ ...input, cwd: trace.places.home, host: "server" }];
  },
  "pssh parallel-ssh pdsh clush": ({ args }, { trace }) => {
    const words = parseArguments(args, "-h -H -l -p -t -o -w -g -x", true).operands;
    return [{ script: words.join(" "), cwd: trace.places.home, host: "server" }];
  },
  "sftp ftp lftp smbclient": ({ args, stdin }, { trace }) => {
    const script = [...parseArguments(args, "-e -c").values("-e -c"), stdin].join("\n");
    const deletions = script.matchAll(/(?:^|;) {0,8}(?:m?rm|m?delete|del|deltree) (?:-\w+ )?([^\s;]+)/gm);
    return [...deletions].map(([, file = ""]) => ({ words: ["rm", file], cwd: trace.places.home, host: "server" }));
  },
  "rails gitlab-rails manage.py django-admin artisan": frameworkConsole,

  "awk gawk mawk nawk": ({ args }) =>
    [...args.join(" ").matchAll(/\bsystem\("([^"]*)"( ?[$\w])?/g)].map(([, script, more]) => ({
      script: script + (more ? UNKNOWN : ""),
    })),
  ansible: ({ args }, { trace }) => {
    const options = parseArguments(args, "-m --module-name -a --args -i -u -e -l");
    const [module = "command"] = options.values("-m --module-name");
    const [given = ""] = options.values("-a --args");
    const remote = { cwd: trace.places.home, host: "server" } as const;
    if (/\b(command|shell|raw)$/.test(module)) return [{ ...remote, script: given }];

    if (!given.includes("state=absent")) return [];

    // A module is named for what it manages, as postgresql_db and s3_bucket are.
    const removed = /\b(?:path|dest)=(\S+)/.exec(given)?.[1];
    return [{ ...remote, words: removed ? ["rm", "-r", removed] : ["sdk", `remove_${module.replace(/.*\./, "")}`] }];
  },
  "at batch": ({ stdin }) => [{ script: stdin, stdin: "" }],
  "git-reset git-clean git-checkout git-push git-stash": ({ name, args }) => [{ words: [...name.split("-"), ...args] }],
  "concurrently hyperfine": ({ args }) =>
    parseArguments(args, "-n --names -c -w -r --warmup --runs").operands.map((script) => ({ script })),
  go: ({ args }) => {
    // A package with a host in its path is someone's tool, such as goose. Any other is the project's own program.
    const [verb, ...rest] = parseArguments(args, "-C", true).operands;
    const [program = "", ...others] = parseArguments(rest, "-tags -mod", true).operands;
    const isTool = verb === "tool" || (verb === "run" && /^\w+\.\w+\//.test(program));
    return isTool && program !== "" ? [{ words: [nameOf(program.replace(/(\/v\d+)?(@.*)?$/, "")), ...others] }] : [];
  },
  git,
  bun: (command, scope) =>
    /^(-e |(run )?-$)/.test(command.args.join(" ")) ? interpreterLaunches(command, scope) : unwrap(command),
  [INTERPRETERS]: interpreterLaunches,
};

/** Code that a framework runs with the project's models loaded. */
function frameworkConsole(command: Command, scope: Scope): Launch[] {
  const options = parseArguments(command.args, "-c --command --execute -e --environment");
  const [verb, ...operands] = options.operands;
  if (!isOneOf(verb, "runner r console c shell shell_plus tinker")) return [];

  const code = [...operands, ...options.values("-c --command --execute"), command.stdin];
  return followCalls(code.join("\n"), command, scope);
}

function shell({ args, stdin }: Command, scope: Scope): Launch[] {
  const options = parseArguments(args, "-o -O --rcfile", true);
  const [first, ...rest] = options.operands;
  if (options.has("-n --version")) return [];
  if (options.has("-c --command"))
    return [{ script: first ?? "", args: rest.slice(1), assignments: [`0=${rest[0] ?? "sh"}`] }];

  if (first === undefined || options.has("-s") || isOneOf(first, "- /dev/stdin")) return [{ script: stdin, stdin: "" }];

  const script = contentOf(first, scope);
  return [script === UNKNOWN ? { words: options.operands } : { script, args: rest }];
}

function powershell({ args, stdin }: Command, scope: Scope): Launch[] {
  const dialect = "powershell";

  for (let at = 0; at < args.length; at++) {
    const word = (args[at] ?? "").toLowerCase();
    const next = args[at + 1] ?? "";
    const is = (option: string): boolean => word.length > 1 && option.startsWith(word);

    if (!word.startsWith("-")) return [{ dialect, script: args.slice(at).join(" ") }];
    if (is("-command") && next !== "-") return [{ dialect, script: args.slice(at + 1).join(" ") }];
    if (is("-file")) {
      const script = contentOf(next, scope);
      return [script === UNKNOWN ? { words: args.slice(at + 1) } : { dialect, script }];
    }
    if (is("-encodedcommand") || word === "-ec") {
      return [{ dialect, script: Buffer.from(next, "base64").toString("utf16le") }];
    }
    if (["-executionpolicy", "-ep", "-windowstyle", "-workingdirectory", "-outputformat"].some(is)) at++;
  }
  return [{ dialect, script: stdin, stdin: "" }];
}

function xargs({ name, args, stdin }: Command, scope: Scope): Launch[] {
  const valued = "-I -J -n -P -L -d -E -R -S -s -a -j --arg-file --max-args --max-procs --delimiter --jobs --results";
  const options = parseArguments(args, valued, true);
  const listed = options.operands.indexOf(":::");
  const words = listed === -1 ? options.operands : options.operands.slice(0, listed);

  const piped = options.has("-a --arg-file") ? UNKNOWN : stdin || UNKNOWN;
  const input = listed === -1 ? piped : options.operands.slice(listed + 1).join("\n");
  const implied = words.some((word) => word.includes("{}")) ? "{}" : undefined;
  const placeholder = options.values("-I -J --replace")[0] || implied;
  const takesLines = placeholder || name === "parallel" || options.has("-0 --null -d");
  const items = [...new Set(input.split(takesLines ? "\n" : /\s+/).filter(Boolean))];
  scope.trace.spend(items.length / 16);

  if (words.length === 0) return [name === "xargs" ? { words: ["echo", ...items] } : { script: input }];

  const lines = placeholder ? items.map((item) => substitute(words, placeholder, item, scope)) : [[...words, ...items]];
  const isScript = name === "parallel" && words[0]?.includes(" ");
  return lines.map((line) => (isScript ? { script: line.join(" ") } : { words: line, stdin: "" }));
}

function substitute(words: readonly string[], placeholder: string, value: string, { trace }: Scope): string[] {
  const parts = words.map((word) => word.split(placeholder));
  const length = parts.reduce((sum, each) => sum + (each.length - 1) * value.length, words.join(" ").length);

  assertFits(length);
  const filled = parts.map((each) => each.join(value));
  trace.spend(1, filled.join(" "));
  return filled;
}

function git(command: Command): Launch[] {
  const { verb, args, settings, cwd } = parseGit(command);

  const alias = settings.get(`alias.${verb}`);
  if (alias?.startsWith("!")) return [{ script: `${alias.slice(1)} "$@"`, args, cwd }];
  if (alias) return [{ script: `git ${alias} "$@"`, args, cwd }];

  if (verb === "rebase") {
    const scripts = parseArguments(args, "-x --exec").values("-x --exec");
    return scripts.map((script) => ({ script, cwd }));
  }

  const isLoop = isOneOf(verb, "submodule bisect") && args.some((word) => isOneOf(word, "foreach run"));
  const inner = parseArguments(parseArguments(args, "", true).operands.slice(1), "", true).operands;
  return isLoop ? [{ script: inner.join(" "), cwd: verb === "bisect" ? cwd : `${cwd}/${UNKNOWN}` }] : [];
}
