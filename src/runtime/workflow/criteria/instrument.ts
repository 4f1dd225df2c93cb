import path from "node:path";
import { type SimpleCommand, simpleCommands } from "../../../ecosystem/shell.ts";
import { toPosix } from "../../../project/paths.ts";
import { expandScripts, rewritten, scriptPath } from "../proof/scripts.ts";

/** A command line, changed so that the test runners it starts report each test. */
export interface Instrumented {
  command: string;
  env: NodeJS.ProcessEnv;
}

const LAUNCHER = String.raw`^(?:(?:npx|npm|pnpm|yarn|bunx?|node|cross-env|dotenv|c8|nyc) (?:.* )?)?(?:\S*[/\\])?`;

const REPORTERS: [RegExp, (file: string) => string][] = [
  [
    new RegExp(String.raw`${LAUNCHER}vitest(\.mjs)?(\s|$)`),
    (file) => `--reporter=default --reporter=json --outputFile.json="${file}"`,
  ],
  [
    new RegExp(String.raw`${LAUNCHER}(jest(\.js)?|(react-scripts|craco) test)(\s|$)`),
    (file) => `--json --outputFile="${file}"`,
  ],
];

function reporterFor(words: SimpleCommand["words"]): ((file: string) => string) | undefined {
  return REPORTERS.find(([runner]) => runner.test(words.join(" ")))?.[1];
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

/**
 * pytest, Go and node:test take options from the environment, which reaches them through make or any other wrapper.
 * Jest and Vitest take only arguments, so the script that starts them is written out. Reports go to `reports`.
 */
export function instrument(line: string, folder: string, reports: string): Instrumented {
  const expanded = expandScripts(line, folder);
  let runners = 0;

  const reporting = rewritten(expanded, ({ words }, command) => {
    const flags = reporterFor(words);
    return flags ? `${command} ${flags(toPosix(path.join(reports, `${++runners}.json`)))}` : command;
  });

  const env = {
    ...added("PYTEST_ADDOPTS", `--junitxml="${toPosix(path.join(reports, "pytest.xml"))}" -o junit_family=xunit1`),
    ...added("GOFLAGS", "-v"),
    ...added("NODE_OPTIONS", nodeReporter(expanded)),
    CARGO_TERM_QUIET: "false",
  };
  if (runners === 0) return { command: line, env };
  if (expanded === line) return { command: reporting, env };
  return { command: reporting, env: { ...env, PATH: scriptPath(folder) } };
}

/**
 * The same for a run that also counts as proof. A script that is written out would lose its pre and post scripts, so
 * the flags go through the package manager. Undefined where they would not reach the runner that way.
 */
export function instrumentInPlace(line: string, folder: string, reports: string): Instrumented | undefined {
  const instrumented = instrument(line, folder, reports);
  const expanded = expandScripts(line, folder);
  if (instrumented.command === line || expanded === line) return instrumented;

  const script = expandScripts(line, folder, 1);
  const [runner, another] = simpleCommands(script).filter(({ words }) => reporterFor(words));
  const flags = runner && reporterFor(runner.words);
  const isPlainCall = /^(npm|pnpm|yarn|bun run)( [\w:.-]+){1,2}$/.test(line) && !line.includes(" -");
  if (!flags || another || !isPlainCall || script !== expanded || runner.end < script.trimEnd().length)
    return undefined;

  const { PATH: _, ...env } = instrumented.env;
  const separator = line.startsWith("npm") ? " --" : "";
  return { command: `${line}${separator} ${flags(toPosix(path.join(reports, "1.json")))}`, env };
}
