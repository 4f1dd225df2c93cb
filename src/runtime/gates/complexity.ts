import { COMPLEXITY_LIMITS, type ComplexityLimits } from "../../project/config/architecture.ts";
import type { SourceFile } from "../source/file.ts";
import { functionsOf } from "../source/functions.ts";
import { isGenerated, isMaintainedSource } from "../source/kinds.ts";
import { languageOf, type ScannedSource, scanSource } from "../source/scan.ts";
import type { Finding, Gate } from "./gate.ts";

type Excess = Omit<Finding, "file">;

function longFile({ code, lineOf }: ScannedSource, { fileLines }: ComplexityLimits): Excess[] {
  const lines = lineOf(Math.max(0, code.length - 1));
  if (lines <= fileLines) return [];

  const message = `This file has ${lines} lines, and the limit is ${fileLines}. Split it by job.`;
  return [{ rule: "long-file", line: 1, message, identity: "file" }];
}

function largeFunctions(source: ScannedSource, limits: ComplexityLimits): Excess[] {
  return functionsOf(source).flatMap(({ name, start, parameters, body }) => {
    const line = source.lineOf(start);
    const measures = [
      ["long-function", source.lineOf(body.end) - line + 1, limits.functionLines, "lines", "Split it."],
      ["many-parameters", parameters.length, limits.parameters, "parameters", "Group those that belong together."],
    ] as const;

    return measures
      .filter(([, size, limit]) => size > limit)
      .map(([rule, size, limit, unit, remedy]) => {
        const message = `${name || "This function"} has ${size} ${unit}, and the limit is ${limit}. ${remedy}`;
        return { rule, line, message, identity: name };
      });
  });
}

const BLOCK_HEAD = /(?:\)|=>|\b(?:else|try|catch|finally|do))\s*$/;

/** Counts the braces of functions and control statements. Those of classes, objects and JSX hold no logic. */
function deepNesting(source: ScannedSource, { depth }: ComplexityLimits): Excess[] {
  if (source.language !== "javascript") return [];

  const functions = functionsOf(source).filter(({ body }) => source.code[body.start - 1] === "{");
  const names = new Map(functions.map(({ name, body }) => [body.start - 1, name]));
  const open: { depth: number; owner: string }[] = [];
  const excesses = new Map<string, Excess>();

  for (const braces = /[{}]/g; braces.test(source.code); ) {
    const index = braces.lastIndex - 1;
    if (source.code[index] === "}") {
      open.pop();
      continue;
    }

    const outer = open.at(-1) ?? { depth: 0, owner: "" };
    const isBlock = names.has(index) || BLOCK_HEAD.test(source.code.slice(Math.max(0, index - 40), index));
    const block = { depth: outer.depth + Number(isBlock), owner: outer.owner || (names.get(index) ?? "") };
    open.push(block);

    if (block.depth > depth && !excesses.has(block.owner)) {
      const message = `Blocks are nested more than ${depth} deep. Return early, or move the inner ones to a function.`;
      excesses.set(block.owner, { rule: "deep-nesting", line: source.lineOf(index), message, identity: block.owner });
    }
  }
  return [...excesses.values()];
}

function inspectFile(file: SourceFile, limits: ComplexityLimits): Finding[] {
  const source = isGenerated(file.path, file.text) ? undefined : scanSource(file);
  if (!source) return [];

  const excesses = [longFile, largeFunctions, deepNesting].flatMap((measure) => measure(source, limits));
  return excesses.map((excess) => ({ ...excess, file: file.path }));
}

export const complexity: Gate = {
  id: "complexity",
  summary: "Functions and files stay small and shallow",
  start({ config }) {
    const limits = { ...COMPLEXITY_LIMITS, ...config.complexity };

    return {
      wants: (path) => languageOf(path) !== undefined && isMaintainedSource(path),
      inspect: (file) => inspectFile(file, limits),
    };
  },
};
