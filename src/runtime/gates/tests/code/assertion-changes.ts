import { uniqueBy } from "../../../../project/collections.ts";
import { memoised } from "../../../../project/memo.ts";
import { type Pairing, pairByKey, pairByScore } from "../pairing.ts";
import { contrast, quote, type Weakening } from "../weakening.ts";
import type { Assertion, Passage } from "./assertions.ts";
import { describeTest, type Test } from "./read.ts";
import { likeness, pairsIn, wordingOf } from "./wording.ts";

/** The words of a test that has nothing in it. */
const IDLE = /^(?:async|function|self|pass|do|end|return|t|testing|T|void|None|throws|Exception)$/;
const LEAST_LIKENESS = 0.25;

/**
 * How the assertions of one test were weakened. `kept` pairs those that still say the same, and `moved` has the wording
 * of each that arrived in another test.
 */
export function assertionChanges(
  [before, after]: [Test, Test],
  kept: Pairing<Assertion>,
  moved: ReadonlySet<string>,
): Weakening[] {
  const { pairs, lost } = pairReplacements(before, after, kept, moved);

  const isEmptied = after.assertions.length === 0 && (lost.length > 0 || (hasCode(before) && !hasCode(after)));
  if (isEmptied && after.title !== undefined) {
    const message = `Nothing is asserted any more in ${describeTest(after)}.`;
    return [{ rule: "test-emptied", file: after.file, line: after.line, message, identity: after.title }];
  }

  const aroundKept = [
    ...kept.pairs.flatMap(([old, now]) => newHindrances(after, old, now)),
    ...kept.pairs.flatMap(([old, now]) => changedOperands(after, old, now)),
  ];
  return [
    ...pairs.map(([old, now]) => changed(after, old, now)),
    ...lost.map((old) => removed(after, old)),
    ...uniqueBy(aroundKept, ({ identity }) => identity),
  ];
}

/** Pairs each assertion that is gone with the one that took its place: the most alike, or else any new one. */
function pairReplacements(
  before: Test,
  after: Test,
  kept: Pairing<Assertion>,
  moved: ReadonlySet<string>,
): Pairing<Assertion> {
  const wordPairs = memoised(({ words }: Assertion) => pairsIn(words));
  const score = (one: Assertion, other: Assertion): number => likeness(wordPairs(one), wordPairs(other));
  const alike = pairByScore({ ...kept, pairs: [] }, LEAST_LIKENESS, score);

  // A table that is given a name, or is gone through in another way, is no longer known as one.
  const rows = before.assertions.filter(({ isRow }) => isRow);
  const isTableMoved =
    !after.assertions.some(({ isRow }) => isRow) && rows.every((row) => after.fileWords().includes(wordingOf(row)));
  const isMoved = (each: Assertion): boolean => moved.has(wordingOf(each)) || (each.isRow === true && isTableMoved);

  return pairByKey({ ...alike, lost: alike.lost.filter((each) => !isMoved(each)) }, () => "any");
}

function hasCode({ words }: Test): boolean {
  return words.some((word) => /^[\p{L}_]/u.test(word) && !IDLE.test(word));
}

function changed(test: Test, old: Passage, now: Passage): Weakening {
  const message = `In ${describeTest(test)}, ${contrast(old.written, now.written)}.`;
  const identity = `${test.title}\n${wordingOf(now)}`;
  return { rule: "assertion-changed", file: test.file, line: now.line, message, identity };
}

function removed(test: Test, old: Assertion): Weakening {
  const line = test.title === undefined ? old.line : test.line;
  const message = `${quote(old.written)} is gone from ${describeTest(test)}.`;
  return { rule: "assertion-removed", file: test.file, line, message, identity: `${test.title}\n${wordingOf(old)}` };
}

function newHindrances(test: Test, old: Assertion, now: Assertion): Weakening[] {
  const added = now.hindrances.filter((hindrance) => !old.hindrances.includes(hindrance));

  return added.map((hindrance) => ({
    rule: "assertion-bypassed",
    file: test.file,
    line: now.line,
    message: `In ${describeTest(test)}, ${quote(now.written)} is now ${hindrance}.`,
    identity: `${test.title}\n${hindrance}`,
  }));
}

/** A variable that the assertion compares, and that is now set to another literal. */
function changedOperands(test: Test, old: Assertion, now: Assertion): Weakening[] {
  return [...now.operands].flatMap(([name, value]) => {
    const earlier = old.operands.get(name);
    return earlier && value.isLiteral && wordingOf(earlier) !== wordingOf(value) ? changed(test, earlier, value) : [];
  });
}
