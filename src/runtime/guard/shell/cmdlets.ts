import { isOneOf, rowFor, splitAssignment } from "../arguments.ts";
import { type Command, UNKNOWN } from "../effect.ts";
import { assertPairsFit } from "../limits.ts";
import { ANY_DEPTH } from "./find.ts";
import { run } from "./run.ts";
import { commandOf, type Scope } from "./scope.ts";

/** Whether a command that was read as bash shows that the line was meant for a Windows shell. */
export function isWindowsCommand({ name, args }: Command): boolean {
  return (
    isOneOf(name, "rd del erase ri gc gci iex iwr irm sls") ||
    (name.includes("-") && (name === "invoke-expression" || rowFor(EQUIVALENTS, name) !== undefined)) ||
    (isOneOf(name, "rm rmdir") && args.some((word) => /^(-rec\w*|-fo|-force|\/s|\/s\/q|\/q)$/i.test(word)))
  );
}

interface Call {
  /** Positional arguments, with those given by `-Path` first. */
  paths: string[];
  has(parameter: string): boolean;
  value(parameter: string): string | undefined;
  stdin: string;
}

const VALUED =
  "path literalpath filepath destinationpath method newname value filter include exclude pattern encoding erroraction ea " +
  "headers body contenttype itemtype name uri outfile totalcount tail depth argumentlist verb childpath";

/** Parameters are in any letter case and may be cut short. cmd.exe's switches count as parameters too. */
function parseCall(args: readonly string[], stdin: string): Call {
  const given = new Map<string, string>();
  const positional: string[] = [];

  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    const [name = "", attached] = (word === "-fr" ? "rf" : word.slice(1).toLowerCase()).split(":");
    const takesValue = name.length > 1 && name !== "fo" && ` ${VALUED}`.includes(` ${name}`);

    if (/^(\/[a-z?])+(:\S+)?$/i.test(word)) for (const letter of name.split("/")) given.set(`/${letter}`, "");
    else if (!word.startsWith("-")) positional.push(word);
    else if (attached !== "$false") given.set(name, takesValue ? (attached ?? args[++at] ?? "") : "");
  }

  const value = (parameter: string): string | undefined =>
    [...given].find(([name]) => name !== "" && parameter.startsWith(name))?.[1];
  const named = value("literalpath") || value("path") || value("filepath");
  const paths = [...(named ? [named] : []), ...positional];
  return { paths, value, has: (parameter) => value(parameter) !== undefined, stdin };
}

function items(lists: readonly string[]): string[] {
  return lists.flatMap((list) => list.split("\n")).filter(Boolean);
}

/** The paths that are named, or else those that come down the pipeline. */
function targets({ paths, stdin }: Call): string[] {
  return items(paths.length > 0 ? paths : [stdin || UNKNOWN]);
}

function transfer(program: string): (call: Call) => string[] {
  return (call) => [
    program,
    "--",
    ...targets(call),
    ...items([call.value("destination") ?? call.value("newname") ?? ""]),
  ];
}

function writing({ paths }: Call, keepsText: boolean): string[] {
  return ["tee", ...(keepsText ? ["-a"] : []), "--", ...paths.slice(0, 1)];
}

/** Each cmdlet and cmd.exe command as the POSIX command that does the same, so that one set of rules serves all. */
const EQUIVALENTS: Record<string, (call: Call) => string[]> = {
  "remove-item ri rm rmdir rd del erase": (call) => {
    const isRecursive = ["recurse", "rf", "-recursive", "/s"].some(call.has) || /\/\*\/$/m.test(call.stdin);
    const name = call.value("include") || call.value("filter");
    const files = targets(call).map((file) => file.replace(/\*\.\*$/, "*"));
    assertPairsFit(files, [name ?? ""]);
    return ["rm", isRecursive ? "-r" : "-f", "--", ...files.map((file) => (name ? `${file}/${name}` : file))];
  },
  "get-childitem gci ls dir": (call) => {
    const names = items([call.value("include") || call.value("filter") || call.paths[1] || "*"]);
    // A slash at the end tells Remove-Item that the listing goes all the way down.
    const end = call.has("recurse") && names[0] === "*" ? "/" : "";
    const depth = call.has("recurse") && !end ? ANY_DEPTH : "/";
    const deep = (pattern: string): string => (end && /^\*\.\w+$/.test(pattern) ? `.${ANY_DEPTH}${pattern}` : pattern);
    const list = (folder: string): string[] =>
      /[*?]|\.env/.test(folder) ? [deep(folder)] : names.map((name) => folder + depth + name + end);
    const folders = items([call.paths[0] ?? "."]);
    assertPairsFit(folders, names);
    return ["echo", folders.flatMap(list).join("\n")];
  },
  "where-object where ?": ({ stdin }) => ["echo", stdin.replace(/\/\*\/?$/gm, `/${UNKNOWN}`)],
  "sort-object select-object select out-string": ({ stdin }) => ["echo", stdin],
  "get-item gi resolve-path write-output write-host foreach-object %": ({ paths }) => ["echo", paths.join("\n")],
  "join-path": (call) => ["echo", [...call.paths, call.value("childpath") ?? ""].join("/")],
  "get-location": () => ["pwd"],
  "get-content gc cat type": (call) => ["cat", "--", ...targets(call)],
  "select-string sls": (call) => {
    if (call.has("quiet")) return ["true"];

    const [pattern = "", ...files] = call.has("pattern")
      ? [call.value("pattern") ?? "", ...call.paths]
      : call.has("path")
        ? call.paths.toReversed()
        : call.paths;
    // A listing that comes down the pipeline names files to search. Any other input is itself the text.
    const listed = items([call.stdin.replace(/\/\*\/$/gm, `${ANY_DEPTH}*`)]).filter((each) => each.includes(ANY_DEPTH));
    return ["grep", "-iE", "-e", pattern, "--", ...items(files), ...listed];
  },
  "set-content clear-content out-file tee-object": (call) => writing(call, call.has("append")),
  "add-content ac": (call) => writing(call, true),
  "new-item ni": (call) => writing(call, !call.has("force")),
  "expand-archive": (call) => ["unzip", "-d", call.value("destinationpath") ?? call.paths[1] ?? "."],
  "copy-item cpi copy cp": transfer("cp"),
  "move-item mi move mv rename-item ren": transfer("mv"),
  "set-location sl cd chdir": ({ paths }) => ["cd", ...paths],
  "push-location": ({ paths }) => ["pushd", ...paths],
  "pop-location": () => ["popd"],
  "invoke-webrequest invoke-restmethod iwr irm": (call) => [
    ...["curl", "-o", call.value("outfile") ?? "-", "-X", call.value("method") ?? "GET"],
    ...(call.has("body") ? ["--data-raw", call.value("body") ?? ""] : []),
    ...["--url", call.value("uri") ?? call.paths[0] ?? UNKNOWN],
  ],
  "start-process saps": (call) => [
    ...(call.value("verb") ? ["sudo"] : []),
    ...[...call.paths, call.value("argumentlist") ?? ""].join(" ").trim().split(/\s+/),
  ],
};

/** Records a command of a Windows shell, and gives what it would print. */
export function runWindowsCommand(words: readonly string[], isCmd: boolean, scope: Scope): string {
  const wrapper = commandOf(words, scope);
  const { args } = wrapper;
  const name = wrapper.name.replace(/^@/, "");

  if (name === "if" && isCmd) return runWindowsCommand(args.slice(/^not$/i.test(args[0] ?? "") ? 3 : 2), isCmd, scope);
  if (name === "set") {
    const [key, value = ""] = splitAssignment(args.join(" "));
    scope.variables.set(key.toUpperCase(), [value]);
    return "";
  }

  const call = parseCall(args, scope.stdin);
  if (isOneOf(name, "invoke-expression iex")) {
    scope.trace.effects.push({ kind: "run", by: { ...wrapper, name: "eval" } });
    return scope.trace.interpret("powershell", call.paths.join(" ") || call.stdin, scope);
  }

  const equivalent = rowFor(EQUIVALENTS, name)?.(call);
  if (!equivalent) return run(words, scope, { ...wrapper, name: isCmd ? "cmd" : "powershell" });
  if (args.some((word) => word.toLowerCase() === "-whatif")) return "";

  // Recorded under its own name as well, for a team's rules.
  scope.trace.effects.push({ kind: "run", by: { ...wrapper, wrapper } });
  if (equivalent[0] === "tee") scope.stdin = call.value("value") ?? (call.paths.slice(1).join(" ") || call.stdin);
  return run(equivalent, scope, wrapper);
}
