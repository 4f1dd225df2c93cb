import { groupBy } from "../../../../project/collections.ts";
import { lineAt } from "../../../../project/text.ts";
import type { Lexeme } from "../../../source/lexemes.ts";
import {
  itemsOf,
  lineStart,
  ownersOf,
  type Stretch,
  statementEnd,
  statementStart,
} from "../../../source/statements.ts";
import { hindrancesIn } from "./hindrances.ts";
import type { Block, Outline } from "./outline.ts";
import { rowsAt } from "./tables.ts";
import { isName, wordsOf } from "./wording.ts";

export interface Passage {
  line: number;
  words: string[];
  written: string;
}

/** An assertion, an expected value that has a name, or a row in a table of cases. */
export interface Assertion extends Passage {
  /** The test that holds it. */
  block?: Block;
  isRow?: boolean;
  hindrances: string[];
  /** For each variable that it compares, the statement that gives it its value. */
  operands: Map<string, Passage & { isLiteral: boolean }>;
}

const EXPECTED_VALUE = /(?<![\w.])\$?(?:expected|EXPECTED|want)\w*(?:\s*:[^=\n,(){}]{1,60})?\s*:?=(?![=>~])/;
const DEFINES = /^(?:import|from|use|using|def|defp|defmacro|function|func|fn|fun|void|class)$/;
const CONSTANT = /^(?:true|false|null|nil|none|undefined)$/i;

/** The assertions that take one value, and those that take two. A string after these is only a message. */
const COMPARES = [
  /^(?:asserts?|require|XCTAssert)\.?(?:Is)?(?:Not)?(?:True|False|Nil|Null|None|NoError|Error|Empty|ok)$/i,
  /^(?:asserts?|require|XCTAssert)[._]?(?:Are|deep)?(?:strict)?(?:Not)?(?:Equals?|eq|ne|Same|In|Len|Regexp)!?$/i,
];

export function assertionsIn(outline: Outline): Assertion[] {
  const { lexemes } = outline;
  const hindrancesOf = hindrancesIn(lexemes);
  const operandsOf = operandsIn(outline);

  const inCode = stretchesIn(outline).map((stretch) => {
    const block = testAt(outline, stretch.start);
    const hindrances = hindrancesOf(stretch, block && { start: block.titleAt, end: block.end });
    const operands = operandsOf(stretch, block);
    return { ...passageAt(outline, stretch), block, isRow: stretch.isRow, hindrances, operands };
  });
  return [...inCode, ...outline.blocks.flatMap((block) => expectedOutputOf(outline, block))];
}

function expectedOutputOf(outline: Outline, block: Block): Assertion[] {
  const { expectedOutput } = outline.frameworks;
  const text = expectedOutput ? outline.written(block) : "";
  const start = expectedOutput?.exec(text)?.index;
  if (start === undefined) return [];

  const written = text.slice(start, text.lastIndexOf("\n"));
  const line = (outline.lexemes[block.start]?.line ?? 1) + lineAt(text, start) - 1;
  return [{ line, written, words: written.trim().split(/\s+/), block, hindrances: [], operands: new Map() }];
}

function testAt({ around }: Outline, at: number): Block | undefined {
  return around(at).findLast(({ isTest }) => isTest);
}

function passageAt({ lexemes, written }: Outline, stretch: Stretch): Passage {
  const { start, end } = stretch;
  const close = lexemes[start + 1]?.partner ?? end;
  // In `expect(total, "why").toBe(3)` the second argument is only a message.
  const isExpect = lexemes[start]?.text === "expect" && lexemes[close + 1]?.text === ".";
  const message = isExpect ? itemsOf(lexemes, start + 1)[1]?.start : undefined;

  const words =
    message === undefined
      ? wordsOf(lexemes, start, end)
      : [...wordsOf(lexemes, start, message), ...wordsOf(lexemes, close, end)];
  return { line: lexemes[start]?.line ?? 1, words, written: written(stretch) };
}

/** What is inside another assertion is part of that one. */
function stretchesIn({ lexemes, find, frameworks }: Outline): (Stretch & { isRow?: boolean })[] {
  const text = (at: number): string => lexemes[at]?.text ?? "";
  const uses = (patterns?: RegExp[]): number[] =>
    find(patterns)
      .map(({ start }) => start)
      .filter(
        (start) => !DEFINES.test(text(start - 1)) && !/^(?:import|use|using)$/.test(text(lineStart(lexemes, start))),
      );
  const starts = new Set(uses([...frameworks.assertions, EXPECTED_VALUE]));

  function from(start: number): Stretch {
    // In a list a comma ends it, and after a bare `assert` it leads to the message.
    const endsAtComma = /^[([]$/.test(text(lexemes[start]?.owner ?? -1)) || /^(?:assert|expect)$/.test(text(start));
    const chainsAnother = (at: number): boolean =>
      /^\)(?:\.|->)$/.test(text(at - 1) + text(at)) && (starts.has(at + 1) || /^(?:then|end)$/.test(text(at + 1)));
    const startsBlock = (at: number): boolean =>
      lexemes[at]?.startsLine === true && (text(at - 1) === ":" || starts.has(at));

    const stopsAt = (at: number): boolean =>
      (endsAtComma && text(at) === ",") ||
      (text(at) === "as" && text(start - 1) === "with") ||
      chainsAnother(at) ||
      startsBlock(at);
    return { start, end: messageStart(lexemes, start) ?? statementEnd(lexemes, start, stopsAt) };
  }

  const stretches = [
    ...[...starts].map(from),
    ...uses(frameworks.infixAssertions).map((at) => from(statementStart(lexemes, at))),
    ...find(frameworks.failures).map(({ start }) => conditionAround(lexemes, start)),
    ...find(frameworks.tables).flatMap(({ end }) => rowsAt(lexemes, end - 1).map((row) => ({ ...row, isRow: true }))),
  ].sort((one, other) => one.start - other.start || other.end - one.end);

  let reached = 0;
  return stretches.filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** Where the message begins in an assertion such as `assertEqual(a, b, "why")`. */
function messageStart(lexemes: readonly Lexeme[], start: number): number | undefined {
  const head = lexemes.slice(start, start + 5).map(({ text }) => text);
  const open = head.indexOf("(");
  const compared = COMPARES.findIndex((pattern) => pattern.test(head.slice(0, open).join(""))) + 1;
  if (open === -1 || compared === 0) return undefined;

  // testify takes the test itself first.
  const message = itemsOf(lexemes, start + open)[compared + Number(lexemes[start + open + 1]?.text === "t")]?.start;
  return message !== undefined && lexemes[message]?.text.startsWith('"') ? message - 1 : undefined;
}

/** The condition under which a failure is reached. The failure's own words are only a message. */
function conditionAround(lexemes: readonly Lexeme[], failure: number): Stretch {
  const opening = (at: number): string => lexemes[lineStart(lexemes, at)]?.text ?? "";
  const owner = ownersOf(lexemes, failure).find((at) => /^(?:if|guard|unless)$/.test(opening(at)));
  if (owner === undefined) return { start: failure, end: failure + 1 };

  const start = lineStart(lexemes, owner);
  return { start, end: owner > start ? owner : statementEnd(lexemes, start, (at) => lexemes[at]?.startsLine === true) };
}

/** In `total = 3; expect(sum()).toBe(total)` the expected value is not in the assertion, and counts all the same. */
function operandsIn(outline: Outline): (assertion: Stretch, test: Block | undefined) => Assertion["operands"] {
  const { lexemes } = outline;
  const text = (at: number): string => lexemes[at]?.text ?? "";
  const isArgument = (at: number): boolean =>
    text(ownersOf(lexemes, at).find((owner) => lexemes[owner]?.partner) ?? -1) === "(";
  const isAssigned = (at: number): boolean => /^:?=$/.test(text(at + 1)) && text(at - 1) !== "." && !isArgument(at);
  const assignments = groupBy(
    [...lexemes.keys()].filter(isAssigned),
    (at) => `${testAt(outline, at)?.titleAt} ${text(at)}`,
  );

  return ({ start, end }, test) => {
    const operands: Assertion["operands"] = new Map();

    for (let at = start + 1; at < end; at++) {
      const depth = ownersOf(lexemes, at).filter((owner) => owner > start).length;
      const isInCall = depth === 1 && text(start + 1) !== "(" && /^(?:assert|if)$/.test(text(start));
      if (depth > 1 || isInCall || text(at - 1) === "." || /^[.([]$/.test(text(at + 1))) continue;

      const latestIn = (scope?: Block): number | undefined =>
        assignments.get(`${scope?.titleAt} ${text(at)}`)?.findLast((each) => each < start);
      const assigned = latestIn(test) ?? latestIn(undefined);
      if (assigned === undefined || EXPECTED_VALUE.test(`${text(at)} =`)) continue;

      const passage = passageAt(outline, { start: assigned, end: statementEnd(lexemes, assigned) });
      const isValue = (word: string, index: number): boolean =>
        index === 0 || !isName(word) || CONSTANT.test(word) || passage.words[index + 1] === ":";
      operands.set(text(at), { ...passage, isLiteral: passage.words.every(isValue) });
    }
    return operands;
  };
}
