import { frameworksFor } from "../../../../ecosystem/test-frameworks/index.ts";
import { groupBy, uniqueBy } from "../../../../project/collections.ts";
import { memoised } from "../../../../project/memo.ts";
import { counted, someOf } from "../../../../project/text.ts";
import { isGenerated, isTestPath } from "../../../source/kinds.ts";
import type { FileChange } from "../../snapshot/snapshot.ts";
import { type Pairing, pairByKey, pairByScore, unpaired } from "../pairing.ts";
import { quote, type Weakening } from "../weakening.ts";
import { assertionChanges } from "./assertion-changes.ts";
import { NOT_AWAITED } from "./hindrances.ts";
import type { Mark } from "./marks.ts";
import { describeTest, type Test, testsIn } from "./read.ts";
import { renameCheck } from "./renames.ts";
import { likeness, pairsIn, wordingOf } from "./wording.ts";

/** Code that tests are run on, and that is never run as a test itself. */
export const SPECIMEN = /(?:^|\/)(?:_{0,2}fixtures_{0,2}|testdata)\//;
const LEAST_TEST_LIKENESS = 0.6;
/** What is added to the likeness of two tests' code. */
const BONUS = { samePlace: 1, sameTitleAndFile: 0.6, sameTitle: 0.4 };

export function mayHoldTests(path: string): boolean {
  const isNamed = isTestPath(path) || /\.rs$|\.tftest\.hcl$|(?:_unittest|Tests?|Spec)\.(?:cc|cpp|scala)$/.test(path);
  return isNamed && frameworksFor(path) !== undefined && !SPECIMEN.test(path) && !isGenerated(path);
}

/** How a change weakens the tests in these files. `others` gives the rest of the change. */
export function weakenedTests(changes: readonly FileChange[], others: () => readonly FileChange[]): Weakening[] {
  const read = (path: string, text?: string): Test[] => (text === undefined ? [] : testsIn({ path, text }));
  const tests = pairTests(
    changes.flatMap(({ path, before }) => read(path, before)),
    changes.flatMap(({ path, after }) => read(path, after)),
  );

  const isRename = renameCheck(changes, others);
  const compared = tests.pairs.map((pair) => {
    const same = pairByKey(unpaired(pair[0].assertions, pair[1].assertions), wordingOf);
    return { pair, assertions: pairByScore(same, 1, (before, after) => Number(isRename(pair, before, after))) };
  });

  const arrivals = [
    ...tests.gained.map((test) => ({ test, assertions: test.assertions })),
    ...compared.map(({ pair, assertions }) => ({ test: pair[1], assertions: assertions.gained })),
  ].filter(({ test }) => test.skips.length === 0);
  const keysIn = (places: typeof arrivals): Set<string> =>
    new Set(
      places.flatMap(({ assertions }) =>
        assertions.filter(({ hindrances }) => hindrances.every((each) => each === NOT_AWAITED)).map(wordingOf),
      ),
    );

  // A test that is renamed so that no runner finds it looks like a helper, so only tests can take in a whole test.
  const inTests = keysIn(arrivals.filter(({ test }) => test.title !== undefined));
  const anywhere = keysIn(arrivals);
  const isMerged = ({ assertions }: Test): boolean =>
    assertions.length > 0 && assertions.every((each) => inTests.has(wordingOf(each)));
  const removed = tests.lost.filter((test) => test.title !== undefined && !isMerged(test));
  const deleted = new Set(changes.filter(({ after }) => after === undefined).map(({ path }) => path));

  const weakenings = [
    ...removals(removed, deleted),
    ...compared.flatMap(({ pair, assertions }) => {
      const stopped = stoppages(...pair);
      return stopped.length > 0 ? stopped : assertionChanges(pair, assertions, anywhere);
    }),
    ...tests.pairs.flatMap(([before, after]) => focusings(after, before.focuses)),
    ...tests.gained.flatMap((test) => focusings(test, [])),
  ];
  // A mark on a group comes up once for each of the group's tests.
  return uniqueBy(weakenings, ({ rule, file, line, identity }) => [rule, file, line, identity].join("\0"));
}

function pairTests(before: readonly Test[], after: readonly Test[]): Pairing<Test> {
  const place = ({ file, groups, title }: Test): string => JSON.stringify([file, groups, title]);
  const body = (test: Test): string | undefined => (test.title === undefined ? undefined : wordingOf(test));
  const pairs = memoised((test: Test) =>
    pairsIn(test.title === undefined ? test.assertions.flatMap(({ words }) => words) : test.words),
  );

  function score(one: Test, other: Test): number {
    if ((one.title === undefined) !== (other.title === undefined)) return 0;

    const isSameTitle = Boolean(one.title) && one.title === other.title;
    const alike = likeness(pairs(one), pairs(other));

    if (place(one) === place(other)) return alike + BONUS.samePlace;
    if (!isSameTitle) return alike;
    return alike + (one.file === other.file ? BONUS.sameTitleAndFile : BONUS.sameTitle);
  }

  const unchanged = pairByKey(unpaired(before, after), (test) => `${place(test)} ${wordingOf(test)}`);
  // A test that keeps its title is that test, even if a new one has its old body.
  const inPlace = pairByKey(unchanged, (test) => (test.title === "" ? undefined : place(test)));
  const moved = pairByKey(
    pairByKey(inPlace, (test) => body(test) && `${test.title} ${body(test)}`),
    body,
  );
  return pairByScore(moved, LEAST_TEST_LIKENESS, score);
}

function removals(tests: readonly Test[], deleted: ReadonlySet<string>): Weakening[] {
  const rule = "test-removed";

  return [...groupBy(tests, ({ file }) => file)].flatMap(([file, inFile]): Weakening[] => {
    if (deleted.has(file)) {
      const message = `This test file is gone, and with it ${counted(inFile.length, "test")}: ${someOf(inFile.map(({ title = "" }) => quote(title)))}.`;
      return [{ rule, file, line: 1, message, identity: inFile.map(({ title }) => title).join("\n") }];
    }

    return inFile.map((test) => {
      const message = `Removed, or no longer found by its runner: ${describeTest(test)}.`;
      return { rule, file, line: test.line, message, identity: [...test.groups, test.title].join("\n") };
    });
  });
}

function newMarks(before: readonly Mark[], after: readonly Mark[]): Mark[] {
  return pairByKey(unpaired(before, after), ({ key }) => key).gained;
}

/** What keeps a test from running at all. */
function stoppages(before: Test, after: Test): Weakening[] {
  const { file } = after;
  const isFound = (test: Test): boolean => frameworksFor(test.file)?.found.test(test.file) ?? false;

  if (after.title !== undefined && isFound(before) && !isFound(after)) {
    const message = `Tests from ${before.file} are now in a file that their runner does not find by its name.`;
    return [{ rule: "test-removed", file, line: 1, message, identity: before.file }];
  }

  return newMarks(before.skips, after.skips).map((mark) => {
    const subject = mark.block?.isTest ? describeTest(after) : "the tests that it applies to";
    const message = `${quote(mark.written)} now keeps ${subject} from running, or from failing.`;
    return { rule: "test-skipped", file, line: mark.line, message, identity: `${mark.block?.title} ${mark.key}` };
  });
}

function focusings({ file, focuses }: Test, earlier: readonly Mark[]): Weakening[] {
  return newMarks(earlier, focuses).map(({ line, written, block }) => {
    return {
      rule: "test-focused",
      file,
      line,
      message: `${quote(written)} can turn other tests off, or hide their failure.`,
      identity: block?.title ?? written,
    };
  });
}
