import { expect, test } from "vitest";
import { parseToml } from "../../src/runtime/settings/toml.ts";

test("tables, dotted keys, strings and lists are read", () => {
  const text = [
    "a.\"b.c\" = { d = [1_000, -2.5, true], e = 'C:\\x' } # note",
    'text = """',
    "one \\",
    '  two\\u0021 "quoted" # kept"""',
    "day = 2020-01-02 03:04:05Z",
    "[[rule]]",
    "[[rule]]",
    "[rule.inner]",
    "__proto__ = []",
  ].join("\n");

  expect(JSON.stringify(parseToml(text, "a.toml").value)).toBe(
    JSON.stringify({
      a: { "b.c": { d: [1000, -2.5, true], e: "C:\\x" } },
      text: 'one two! "quoted" # kept',
      day: "2020-01-02 03:04:05Z",
      rule: [{}, { inner: { ["__proto__"]: [] } }],
    }),
  );
});

test.each(["a = 1\nb = [1", "a = 1\nb = word", 'a = 1\nb = "open'])("%j fails on its second line", (text) => {
  expect(() => parseToml(text, "a.toml")).toThrow(
    expect.objectContaining({ details: expect.objectContaining({ line: 2 }) }),
  );
});
