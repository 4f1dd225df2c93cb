import { existsSync } from "node:fs";
import path from "node:path";
import { parseJson, recordOf } from "../../project/json/parse.ts";
import { relativeTo } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";

/** A program that runs named targets from a file. The file is only read: even `make -n` runs code in it. */
interface Runner {
  /** Captures the target of a call that takes it from the usual file. */
  call: RegExp;
  files: string[];
  /** What it calls a target. */
  noun: string;
  /** It also looks in the folders above. */
  searches?: true;
  /** False only when the text shows that there is no such target. */
  mayDefine(text: string, target: string, file: string): boolean;
}

function inScripts(text: string, target: string, file: string): boolean {
  return target in recordOf(recordOf(parseJson(text, file)).scripts);
}

/** `names` captures the targets that a line defines, and `open` is a sign of targets that no line spells out. */
function inLines(names: RegExp, open: RegExp): Runner["mayDefine"] {
  return (text, target) =>
    open.test(text) || [...text.matchAll(names)].some(([, list = ""]) => list.split(/\s+/).includes(target));
}

const RUNNERS: Runner[] = [
  {
    // Without `run`, pnpm and yarn also start programs, so only the usual names are taken for scripts.
    call: /^(?!.* (?:--workspaces?|--if-present|--filter|--prefix|-ws?|-r)\b)(?:(?:npm|pnpm|yarn|bun) run(?: --silent| -s)?|(?:npm|pnpm|yarn)(?= (?:test|lint|format|typecheck|build)(?:[: ]|$))) ([^\s-]\S*)/,
    files: ["package.json"],
    noun: "script",
    mayDefine: inScripts,
  },
  {
    call: /^make (?:-[sk] |-j\d* )*(\w[\w-]*)(?: \w+=\S*)*$/,
    files: ["Makefile", "makefile", "GNUmakefile"],
    noun: "target",
    mayDefine: inLines(
      /^([^\t#:=\n]+):/gm,
      /^ *([-s]?include |\$\(|\.DEFAULT *:)|^[^\t#:=\n]*(\$[^:=\n]*|%[\w-]* *):(?!=)/m,
    ),
  },
  {
    call: /^just (\w[\w-]*)(?: |$)/,
    files: ["justfile", "Justfile", ".justfile"],
    noun: "recipe",
    searches: true,
    mayDefine: inLines(/^(?:alias +|@)?([\w-]+).*:/gm, /^(import|mod|set fallback)\b/m),
  },
  {
    call: /^task (\w[\w:-]*)(?: |$)/,
    files: ["Taskfile", "taskfile", "Taskfile.dist"].flatMap((name) => [`${name}.yml`, `${name}.yaml`]),
    noun: "task",
    searches: true,
    mayDefine: inLines(/^ +["']?([\w:-]+)["']?:/gm, /^includes:|^tasks: *\{|aliases:|\*["']?:/m),
  },
];

export function callsRunner(line: string): boolean {
  return RUNNERS.some(({ call }) => call.test(line));
}

/** What is wrong, when a line such as `make test` names a target that is not there. */
export function missingTarget(line: string, folder: string, root: string): string | undefined {
  const runner = RUNNERS.find(({ call }) => call.test(line));
  const target = runner?.call.exec(line)?.[1];
  if (!runner || !target) return undefined;

  const folders = runner.searches ? withParents(folder) : [folder];
  const candidates = folders.flatMap((each) => runner.files.map((name) => path.join(each, name)));
  const found = candidates.filter((file) => existsSync(file));
  if (found.some((file) => runner.mayDefine(readText(file)?.replaceAll("\\\n", " ") ?? "", target, file)))
    return undefined;

  const file = relativeTo(root, found[0] ?? candidates[0] ?? "");
  return found.length > 0 ? `${file} has no ${runner.noun} "${target}"` : `${file} does not exist`;
}

function withParents(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...withParents(parent)];
}
