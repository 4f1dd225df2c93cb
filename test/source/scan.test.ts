import fc from "fast-check";
import { expect, test } from "vitest";
import { lineAt } from "../../src/project/text.ts";
import { isTestPath } from "../../src/runtime/source/kinds.ts";
import { scanSource } from "../../src/runtime/source/scan.ts";

/** In each text, every `code` must survive and every `text` must be blanked. */
const CASES = [
  ["a.ts", "code // text\n/* text */ code('text\\' text', \"text\") + `text ${code(`text ${code}`)} text` + code"],
  ["a.ts", "code = /text['\"/]text\\//g; code / code / code; code! / code; code++ / code; return /text`/.test(code)"],
  ["a.ts", "const a = <code>code; code(/* text */ /text'/, code)"],
  ["a.js", "#!/usr/bin/env text\ncode < code > code; 'text"],
  ["a.tsx", 'code = <p code="text\\" code={code("text")}>text\'s // text {code} <b>text</b><br /> text</p>; code'],
  ["a.tsx", "code = <>text' {code.map((a) => <A<code> /* text */ code />)} text</>; code"],
  ["a.tsx", "type A = <T>(code: T) => code; code = <T,>(code) => code; code = <T extends code>(code) => code"],
  ["a.vue", "<template>text's</template><!-- <script>text</script> -->\n<script setup>code // text</script>text"],
  ["a.svelte", '<script lang="ts" generics="T extends A<text>">code("text")</script>\n<p>text</p>'],
  ["a.astro", "---\ncode('text')\n---\n<p>text's</p><script>code</script>"],
  [
    "a.py",
    "code # text\n'''text\n' text''' + code + r'text\\' text' + f\"text {{text}} {code['text']:#text} text\"; code",
  ],
  ["a.go", 'code(`text\\`, code, \'"\', code, "text") // text'],
  ["a.rs", "fn code<'a,'b>(code: &'a code) { '\"'; code; r#\"text\" text\"#; /* /* text */ text */ '\\''; code }"],
  ["A.java", 'code("""\n text " text\n""", \'"\', code) /* /* text */ code'],
  ["a.kt", 'fun `text\'s`() = code("""text ${code("text")} $code\\"""", code) /* /* text */ text */'],
  ["a.cs", '#region text\'s\ncode(@"text\\", code, @"text"" text", $"{{text}} {code:text}", """text " text""", code)'],
  ["a.cs", 'code($$"""\n{ "text": {{code}} }\n""", code)'],
  ["a.php", "text's <?php #[code] code('text', \"text {$code['text']} $code\"); # text ?> text <?= code ?>"],
  ["a.php", "<?php code(<<<SQL\n text's $code\n SQL, <<<'RAW'\n $text\nRAW); code"],
  ["a.rb", "code(<<~ONE, <<~'TWO', code)\n text's #{code}\n ONE\n #{text}\n TWO\ncode << code # text"],
  [
    "a.rb",
    "code %w[text [text] text], /text'#{code}/, code / code, code % code, $', ?\", code\n=begin\ntext\n=end\ncode",
  ],
  ["a.rb", "class <<self\n def /(code) = code\nend\ncode ? 'text' : \"text\"\n__END__\ntext"],
  ["a.dart", "code(r'text\\', code, '''text ' ${code('text')}''', \"$code text\") /* /* text */ text */"],
  ["a.swift", 'code("text \\(code("text")) text", #"text " \\(text) \\#(code)"#, """\n text "\n""", code)'],
];

test.each(CASES)("only code is left of %s: %j", (path, text) => {
  for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
    const { code } = scanSource({ path, text: saved });

    expect(code).not.toContain("text");
    expect(code.match(/code/g)).toEqual(text.match(/code/g));
  }
});

test("quotes stay, and comments are listed", () => {
  const source = scanSource({ path: "a.ts", text: 'run("ls") // now' });

  expect(source).toMatchObject({
    language: "javascript",
    code: 'run("  ")       ',
    comments: [{ start: 10, end: 16 }],
  });
});

test("a file that is not source code is not scanned", () => {
  expect(scanSource({ path: "notes.md", text: "it's" })).toBeUndefined();
  expect(scanSource({ path: "go", text: "it's" })).toBeUndefined();
});

test("any text keeps its length and its lines, in every language", () => {
  const pieces = [..."\"'`/\\*#{}()<>$%:\n rf", "${", "#{", "<<~A", "A", "<?php", "?>", "<script>", "</script>", "<a "];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));

  const keepsShape = fc.property(fc.constantFrom(...CASES.map(([path]) => path)), texts, fc.nat(), (path, text, at) => {
    const { code, lineOf } = scanSource({ path, text });

    expect(code.replace(/[^\n]/g, " ")).toBe(text.replace(/[^\n]/g, " "));
    expect([...code].every((character, index) => character === " " || character === text[index])).toBe(true);
    for (const offset of [text.length, at % (text.length + 1), 0]) expect(lineOf(offset)).toBe(lineAt(text, offset));
  });
  fc.assert(keepsShape, { seed: 1, numRuns: 3000 });
});

test("interpolations nested beyond reason do not exhaust the stack", () => {
  expect(scanSource({ path: "a.js", text: "`${".repeat(50_000) }).code).toHaveLength(150_000);
});

test("tests are known by their folder or their name", () => {
  const tests = ["a.test.ts", "test/a.js", "a_test.go", "app/test_a.py", "ATest.java", "Shop.UnitTests/A.cs"];
  const others = ["latest.ts", "contest/a.py", "Contests/A.cs", "src/testimonials.tsx", "Manifest.java"];

  expect([...tests, ...others].filter(isTestPath)).toEqual(tests);
});
