import { frameworksFor } from "../../../../ecosystem/test-frameworks/index.ts";
import { groupBy } from "../../../../project/collections.ts";
import { once } from "../../../../project/memo.ts";
import type { SourceFile } from "../../../source/file.ts";
import { isTestPath } from "../../../source/kinds.ts";
import { lexSource } from "../../../source/lexemes.ts";
import { quote } from "../weakening.ts";
import { type Assertion, assertionsIn } from "./assertions.ts";
import { type Mark, marksIn, skipsIn } from "./marks.ts";
import { type Block, outlineOf } from "./outline.ts";
import { wordsOf } from "./wording.ts";

export interface Test {
  file: string;
  line: number;
  /** Undefined for what a file has outside its tests, such as helpers. */
  title?: string;
  groups: string[];
  /** What it says after its title. */
  words: string[];
  assertions: Assertion[];
  /** Its own, and those of its groups and its file. */
  skips: Mark[];
  focuses: Mark[];
  /** All that its file says. */
  fileWords(): string;
}

export function describeTest({ title, groups }: Test): string {
  if (title === undefined) return "this file's shared code";
  return title === "" ? `a test of ${quote(groups.at(-1) ?? "")}` : `the test ${quote(title)}`;
}

/** A file's tests, and then one more entry for all that is outside them. */
export function testsIn(file: SourceFile): Test[] {
  const frameworks = frameworksFor(file.path);
  const source = lexSource(file);
  if (!frameworks || !source) return [];

  const outline = outlineOf(file.text, source, frameworks);
  const skips = skipsIn(outline);
  const focuses = marksIn(outline, frameworks.focuses);
  const assertions = groupBy(assertionsIn(outline), ({ block }) => `${block?.titleAt}`);
  const fileWords = once(() => wordsOf(source.lexemes, 0, source.lexemes.length).join(" "));

  function testOf(block?: Block): Test {
    const holders = block ? outline.around(block.titleAt) : [];
    const applies = (mark: Mark): boolean => !mark.block || holders.includes(mark.block);

    return {
      file: file.path,
      line: (block && outline.lexemes[block.titleAt]?.line) ?? 1,
      title: block?.title,
      groups: holders.filter((holder) => holder !== block).map(({ title }) => title),
      words: block ? wordsOf(outline.lexemes, block.titleAt + 1, block.end) : [],
      assertions: assertions.get(`${block?.titleAt}`) ?? [],
      skips: block ? skips.filter(applies) : [],
      focuses: focuses.filter(applies),
      fileWords,
    };
  }

  const tests = outline.blocks.filter(({ isTest }) => isTest).map(testOf);
  // Outside its tests, a source file's assertions are the product's own.
  return isTestPath(file.path) ? [...tests, testOf()] : tests;
}
