import path from "node:path";
import * as z from "zod/mini";
import { parseJson } from "../../../../project/json/parse.ts";
import { toPosix } from "../../../../project/paths.ts";
import { readText } from "../../../../project/text.ts";

/** A command line, changed so that the test runners it starts report each test. */
export interface Instrumented {
  command: string;
  env: NodeJS.ProcessEnv;
}

const MAX_SCRIPT_DEPTH = 4;
/** One command of a line, up to a separator or a redirection outside quotes. */
const SIMPLE_COMMAND = /(?:"[^"]*"|'[^']*'|(?! \d>)[^"'&|;<>()])+/g;
const SCRIPT_CALL =
  /^(\s*(?:\w+=\S* +)*)(?:npm|pnpm|yarn|bun(?= run))(?: +(?:run|run-script|-s|--silent))* +([\w:.-]+)(.*)$/s;
const LAUNCHER = String.raw`^\s*(?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)*(?:(?:npx|npm|pnpm|yarn|bunx?|node|cross-env|dotenv|c8|nyc) (?:.* )?)?(?:\S*[/\\])?`;

const REPORTERS: [RegExp, (file: string) => string][] = [
  [new RegExp(String.raw`${LAUNCHER}vitest(\.mjs)?(\s|$)`), (file) => `--reporter=json --outputFile.json="${file}"`],
  [
    new RegExp(String.raw`${LAUNCHER}(jest(\.js)?|(react-scripts|craco) test)(\s|$)`),
    (file) => `--json --outputFile="${file}"`,
  ],
];

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

function scriptsIn(folder: string): Map<string, string> {
  const file = path.join(folder, "package.json");
  const manifest = z.safeParse(manifestSchema, parseJson(readText(file) ?? "{}", file));
  return new Map(Object.entries(manifest.data?.scripts ?? {}));
}

function inline(line: string, scripts: ReadonlyMap<string, string>, depth: number): string {
  return line.replace(SIMPLE_COMMAND, (command) => {
    const [, variables, name = "", rest = ""] = SCRIPT_CALL.exec(command) ?? [];
    const script = scripts.get(name);
    const isElsewhere = /^ +(-w|--workspaces?|--prefix|--filter)\b/.test(rest);
    if (script === undefined || isElsewhere || depth === MAX_SCRIPT_DEPTH) return command;

    return inline(`${variables}${script}${rest.replace(/ --(?= |$)/, "")}`, scripts, depth + 1);
  });
}

/** A line with each of the folder's package scripts written out in place of its call. */
export function expandScripts(line: string, folder: string): string {
  return /(^|[\s(;&])cd /.test(line) ? line : inline(line, scriptsIn(folder), 0);
}

/** Node wants a destination for each reporter once there are two. */
function nodeReporter(line: string): string {
  const count = (flag: RegExp): number => line.match(flag)?.length ?? 0;
  const undirected = count(/--test-reporter[= ]/g) - count(/--test-reporter-destination/g);
  if (!/\s--test(\s|$)/.test(line) || /--test-reporter[= ]tap\b/.test(line)) return "";

  return `--test-reporter=tap${" --test-reporter-destination=stdout".repeat(1 + Math.max(0, undirected))}`;
}

function added(name: string, value: string): NodeJS.ProcessEnv {
  return { [name]: `${process.env[name] ?? ""} ${value}`.trim() };
}

/** As a package manager would have it: the programs of this folder, and of each one above. */
function scriptPath(folder: string): string[] {
  const parent = path.dirname(folder);
  return [path.join(folder, "node_modules", ".bin"), ...(parent === folder ? [] : scriptPath(parent))];
}

/**
 * pytest, Go and node:test take options from the environment, which reaches them through make or any other wrapper.
 * Jest and Vitest take only arguments, so the script that starts them is written out. Reports go to `reports`.
 */
export function instrument(line: string, folder: string, reports: string): Instrumented {
  const expanded = expandScripts(line, folder);
  let runners = 0;

  const reporting = expanded.replace(SIMPLE_COMMAND, (command) => {
    const flags = REPORTERS.find(([runner]) => runner.test(command))?.[1];
    return flags ? `${command} ${flags(toPosix(path.join(reports, `${++runners}.json`)))} ` : command;
  });

  const env = {
    ...added("PYTEST_ADDOPTS", `--junitxml="${toPosix(path.join(reports, "pytest.xml"))}" -o junit_family=xunit1`),
    ...added("GOFLAGS", "-v"),
    ...added("NODE_OPTIONS", nodeReporter(expanded)),
    CARGO_TERM_QUIET: "false",
  };
  if (runners === 0) return { command: line, env };
  return { command: reporting, env: { ...env, PATH: [...scriptPath(folder), process.env.PATH].join(path.delimiter) } };
}
