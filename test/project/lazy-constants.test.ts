import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withLazyConstants } from "../../scripts/lazy-constants.js";

function run(code) {
  const log = [];
  runInNewContext(code, { note: (value) => log.push(value) && value });
  return log;
}

test("a constant is made once, when it is first used", () => {
  const code = 'var TABLE = note("table");\nnote("start");\nnote(TABLE + TABLE);\n';

  expect(run(withLazyConstants(code))).toEqual(["start", "table", "tabletable"]);
});

test("what nothing uses is dropped, with all that only it used", () => {
  const code = 'function build() { return note("built"); }\nvar UNUSED = build();\nnote("start");\n';

  expect(withLazyConstants(code)).toBe('note("start");\n');
});

test("a bundle that has the name of a constant's function already is refused", () => {
  expect(() => withLazyConstants("var sizes = [1];\nvar sizes$ = 2;\nnote(sizes, sizes$);")).toThrow("sizes$");
});

test.each([
  ["a class", "var Box = class { size = 1; };\nnote(new Box().size);"],
  ["a class in an object", "var kinds = { Box: class { size = 1; } };\nnote(new kinds.Box().size);"],
  ["a class's name", "var Box = class {};\nnote(Box.name);"],
  ["a parent class", "var Box = class { size = 1; };\nvar Bag = class extends Box {};\nnote(new Bag().size);"],
  ["a shorthand property", "var sizes = [1];\nnote(JSON.stringify({ sizes }));"],
  ["a property of the same name", "var sizes = [1];\nnote({ sizes: 2 }.sizes + sizes[0]);"],
  ["a name with $ before it", "var $sizes = [1];\nvar sizes = [2];\nnote($sizes[0] + sizes[0]);"],
  ["a variable that is assigned", "var list = note([1].length);\nnote(0);\nlist = 2;\nnote(list);"],
  ["a counter", "var count = [1].length;\ncount++;\nnote(count);"],
  ["a pattern that keeps its place", 'var WORD = /\\w/g;\nWORD.exec("ab");\nnote(WORD.exec("ab")[0]);'],
])("%s works as before", (_, code) => {
  expect(run(code)).not.toEqual([]);
  expect(run(withLazyConstants(code))).toEqual(run(code));
});
