import path from "node:path";
import { readText } from "../../project/text.ts";
import { committedText } from "../gates/snapshot/git.ts";
import { oldLineMatcher } from "../source/old-lines.ts";

/** `12:5`, alone or after a file's name. That is how linters give a line and a column. */
const POSITION = /(?:^ *|\.\w+:)(\d+):\d+/gm;

export interface ReportedLines {
  /** The last commit has a line of the same text. */
  old: number[];
  changed: number[];
}

/** The lines of a file that a linter's report points at. */
export function reportedLines(root: string, file: string, report: string): ReportedLines {
  const numbers = [...new Set(Array.from(report.matchAll(POSITION), ([, line]) => Number(line)))];
  if (numbers.length === 0) return { old: [], changed: [] };

  const isOld = oldLineMatcher(readText(path.join(root, file)), committedText(root, "HEAD", file));
  return { old: numbers.filter(isOld), changed: numbers.filter((number) => !isOld(number)) };
}
