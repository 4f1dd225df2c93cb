import { either } from "../../project/patterns.ts";

/** A program that can end at its first failure, and how it is made to go on. */
interface FailFastRunner {
  /** Matches its command line, up to where `goOn` belongs. */
  command: RegExp;
  /** The option that overrides its default or its config. */
  goOn?: string;
  /** Its own short option for stopping. */
  short?: RegExp;
  stopsByDefault?: true;
}

/** `-x` alone, or the x in `-xvs` and `-vx`. */
const PYTEST_X = either({ alone: / -x\b/, followed: /(?<= -[qsv]*)x(?=[qsv]+\b)/, last: /(?<= -[qsv]+)x\b/ });

const RUNNERS: FailFastRunner[] = [
  { command: /\bpytest\b.*/, goOn: "--maxfail=0", short: PYTEST_X },
  { command: /\b(jest|vitest)\b.*/, goOn: "--bail=0", short: / -b( \d+)?\b/ },
  { command: /\bmocha\b.*/, goOn: "--no-bail", short: / -b\b/ },
  { command: /\bplaywright test\b/, goOn: "--max-failures=0", short: / -x\b/ },
  { command: /\brspec\b.*/, goOn: "--no-fail-fast" },
  { command: /\b(unittest|rails test)\b/, short: / -f\b/ },
  // These go on within one test program, module or package, and do not start the next.
  { command: /\bcargo (\+\S+ )?(test|nextest run)\b/, goOn: "--no-fail-fast", stopsByDefault: true },
  { command: /\bmvnw?(\.cmd)?(?= )/, goOn: "--fail-at-end", stopsByDefault: true },
  { command: /\bgradlew?(\.bat)?(?= )/, goOn: "--continue", stopsByDefault: true },
  { command: /\bturbo (run )?[\w:-]+/, goOn: "--continue", stopsByDefault: true },
  { command: /^pnpm(?=.* (-r|--recursive)\b)/, goOn: "--no-bail", stopsByDefault: true },
];

const STOP_OPTION = either(
  {
    withCount: / --(?:bail|maxfail|max-failures)(?:[= ]\d+)?(?= |$)/,
    plain: / (?:--?fail-?fast(?:=\w+)?|--exitfirst|--stop-on-\w+)(?= |$)/,
  },
  "g",
);

/** The files in which those runners take their settings. */
export const RUNNER_CONFIG = either({
  javascript: /^(?:package\.json|\.mocharc\..*|(?:jest|vitest|vite|playwright)\.config\..*)$/,
  python: /^(?:pyproject\.toml|pytest\.(?:ini|toml)|setup\.cfg|tox\.ini)$/,
  ruby: /^\.rspec$/,
});

export const STOP_SETTING =
  /\bbail["']?\s*:|maxFailures|--maxfail|--exitfirst|--fail-fast|addopts[^=]*=[^=]*?[\s"']-[qsv]*x/;

/** One command, changed so that it runs every test whatever fails. `isSetToStop` is what its config says. */
export function goingOn(command: string, isSetToStop: boolean): string {
  const runner = RUNNERS.find((each) => each.command.test(command));
  const withoutLong = command.replace(STOP_OPTION, "");
  const plain = runner?.short ? withoutLong.replace(runner.short, "") : withoutLong;

  const stillStops = runner?.stopsByDefault || isSetToStop;
  if (!runner?.goOn || !stillStops || plain.includes(runner.goOn)) return plain;
  return plain.replace(runner.command, `$& ${runner.goOn}`);
}
