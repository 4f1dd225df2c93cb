import { stripVTControlCharacters } from "node:util";
import { without } from "../../../project/collections.ts";
import { either } from "../../../project/patterns.ts";
import { redactText } from "../../../project/redact.ts";

/** What failed in one run of a command, in a form that another run's can be compared with. */
export interface Failures {
  /** The lines that name a failing test; failing that, those that tell of an error; failing that, all. */
  lines: string[];
  /** The most failures that a summary counted. */
  count: number;
}

export interface FailureReader {
  /** Gives a way to add the text of one stream, as it arrives. */
  stream(): (text: string) => void;
  /** Undefined when there were too many to compare. */
  failures(): Failures | undefined;
}

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

const NAMES_A_FAILURE = either({
  tap: /^not ok\b(?!.*# (?:TODO|SKIP))/,
  crossed: /^[✖✗✕✘×] /,
  jest: /^● (?!Console$)/,
  verdictFirst: /^\W*(?:FAIL|FAILED|Failed|\(?fail\))[: \t]/,
  pythonError: /^ERROR(?::| \S+\.py)/,
  verdictLast: /\sFAILED\b|<<< (?:FAILURE|ERROR)!| \[E\]$/,
  numberedOrMinitest: /^\d+\) \S|^\S+#test\S* ?(?:\[.*\])?:$/,
  compiler: /\berror(?: [A-Z]+\d+|\[\w+\]):/,
});
const TELLS_OF_AN_ERROR = /fail|error|exception|panic|expected|assert/i;
const PASSES = /^(?:ok\b|[✓✔√]|PASS|--- PASS|=== RUN|# Subtest)|\s(?:ok|PASSED)\b[^a-z]*$/;
const IS_CODE_OR_STACK = /^(?:at |❯ |>? ?\d+ ?\|)/;

const COUNT_FIRST = /\b(\d+) (?:tests? )?(?:failed|failing|failures?|errors?|problems?)\b/gi;
const COUNT_LAST = /\b(?:fail|failed|failures|errors)[:= ]+(\d+)(?=$|[,)])/gi;
const VITEST_COUNT = /⎯ Failed (?:Tests|Suites) (\d+) ⎯/g;

/** What differs between two runs of the same test, and what stands in for it. */
const NOISE: [RegExp, string][] = [
  [/\(?\b\d+(?:[.,]\d+)? ?(?:ms|µs|ns|s|sec|secs|seconds)\b\)?|duration_ms:? [\d.]+/g, ""],
  [/(?:\d{4}-\d\d-\d\dT)?\d\d[:_]\d\d(?:[:_]\d\d)?(?:[._]\d+Z?)?|\[ *\d+%\]/g, ""],
  [/^(not ok )\d+|^\d+(\) )/, "$1$2"],
  [/(?<=\.\w+)(?::\d+)+|^\d+:\d+|\(\d+,\d+\)|\bline \d+|\b0x[\da-f]+/gi, ""],
  [/\s+/g, " "],
];

/** `root` is taken out of paths, so that a run in a scratch copy reads the same. */
export function readFailures(root: string): FailureReader {
  const named: string[] = [];
  const errors: string[] = [];
  const others: string[] = [];
  const roots = [root, root.replaceAll("\\", "/")];
  const unfinished: string[] = [];
  let count = 0;

  function addLine(printed: string): void {
    const line = stripVTControlCharacters(printed.slice(0, MAX_LINE_LENGTH)).trim();
    if (line === "" || PASSES.test(line) || IS_CODE_OR_STACK.test(line)) return;

    const counts = [COUNT_FIRST, COUNT_LAST, VITEST_COUNT].flatMap((pattern) =>
      Array.from(line.matchAll(pattern), ([, number]) => Number(number)),
    );
    count = Math.max(count, ...counts);
    if (counts.length > 0) return;

    const unnamed = TELLS_OF_AN_ERROR.test(line) ? errors : others;
    const kind = NAMES_A_FAILURE.test(line) ? named : unnamed;
    if (kind.length <= MAX_LINES) kind.push(line);
  }

  function steady(line: string): string {
    const relative = roots.reduce((text, each) => text.replaceAll(each, ""), line);
    return redactText(NOISE.reduce((text, [noise, kept]) => text.replace(noise, kept), relative).trim());
  }

  return {
    stream() {
      const index = unfinished.push("") - 1;

      return (text) => {
        const lines = (unfinished[index] + text).split("\n");
        unfinished[index] = lines.pop()?.slice(0, MAX_LINE_LENGTH) ?? "";
        for (const line of lines) addLine(line);
      };
    },
    failures() {
      for (const line of unfinished.splice(0)) addLine(line);

      const lines = [named, errors].find(({ length }) => length > 0) ?? others;
      return lines.length > MAX_LINES ? undefined : { lines: lines.map(steady), count };
    },
  };
}

/** What fails now and did not before. Two tests may share a name, so each earlier line accounts for only one. */
export function newFailures(before: Failures, now: Failures): string[] {
  const added = without(now.lines, before.lines, (line) => line);
  if (added.length === 0 && now.count > before.count) return [`${now.count} fail, where ${before.count} did`];
  return [...new Set(added)];
}
