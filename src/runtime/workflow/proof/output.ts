import { tail } from "../../process/run.ts";

const LAST_LINES = 25;
const FAILURE_LINES = 20;
const LINES_AFTER_FAILURE = 4;
const FAILURE = /^\W*(not ok|FAIL|ERROR|panic|Traceback|\w*Error\b|E {3})|\berror( TS\d+|\[\w+\])?:|^\s*[✖✗×●]/;

/** The end of a command's output, and before it the first failures, which many test runners print far from the end. */
export function trimOutput(text: string): string {
  const lines = tail(text, Number.POSITIVE_INFINITY).split("\n");
  if (lines.length <= LAST_LINES + FAILURE_LINES) return lines.join("\n");

  const failures: string[] = [];
  let keepUntil = -1;
  for (const [index, line] of lines.slice(0, -LAST_LINES).entries()) {
    if (FAILURE.test(line)) keepUntil = index + LINES_AFTER_FAILURE;
    if (index <= keepUntil) failures.push(line);
    if (failures.length === FAILURE_LINES) break;
  }

  const omitted = lines.length - LAST_LINES - failures.length;
  return [...failures, `[${omitted} lines left out]`, ...lines.slice(-LAST_LINES)].join("\n");
}
