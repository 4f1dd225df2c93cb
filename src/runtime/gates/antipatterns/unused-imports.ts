import { wordFinder, wordsIn } from "../../source/blocks.ts";
import { type FileImport, importsOf } from "../../source/imports/index.ts";
import type { Span } from "../../source/scan.ts";
import type { Detector } from "./detector.ts";

/** A component's markup uses its imports, and these Python files import in order to pass on or to register. */
const USED_ELSEWHERE = /\.(?:vue|svelte|astro)$|(?:^|\/)(?:__init__|conftest|_?compat|apps|settings(?:\/\w+)?)\.py$/;
const JSX_FACTORY = /^(?:React|h|jsx|Fragment)$/;
const KEPT_ON_PURPOSE = /\bnoqa\b|\bunused|pylint: *disable|eslint-disable/;

function textOutside(text: string, spans: readonly Span[]): string {
  return [...spans, { start: text.length }]
    .map(({ start }, index) => text.slice(spans[index - 1]?.end, start))
    .join(" ");
}

function isKept({ start, end, specifier, optional }: FileImport, text: string): boolean {
  const rest = text.slice(end, end + 200).replace(/\n.*/s, "");
  return optional === true || specifier.startsWith("__future__") || KEPT_ON_PURPOSE.test(text.slice(start, end) + rest);
}

export const unusedImports: Detector = ({ language, code, comments }, file) => {
  if ((language !== "javascript" && language !== "python") || USED_ELSEWHERE.test(file.path)) return [];

  const imports = importsOf(file).filter(({ bindings }) => bindings?.length);
  // Most names are used below the last import, which is searched without a copy of the whole file.
  const last = imports.at(-1)?.end ?? 0;
  const finders = [code.slice(last), textOutside(code.slice(0, last), imports)].map(wordFinder);
  const unused = imports.flatMap((imported) =>
    (imported.bindings ?? []).filter((name) => !finders.some((has) => has(name))).map((name) => ({ name, imported })),
  );
  if (unused.length === 0) return [];

  // Python names types and exports in strings, and JSDoc names types in braces.
  const documented = comments.flatMap(
    ({ start, end }) => file.text.slice(start, end).match(/@\w+ \{[^{}]*|\{@link \S+/g) ?? [],
  );
  const quoted = language === "python" ? (file.text.match(/["'][\w.[\], |]+["']/g) ?? []) : [];
  const mentioned = wordsIn([...documented, ...quoted].join(" "));
  const hasJsx = /<\/|\/>/.test(code);

  return unused
    .filter(({ name }) => !mentioned.has(name) && !name.startsWith("_") && !(hasJsx && JSX_FACTORY.test(name)))
    .filter(({ imported }) => !isKept(imported, file.text))
    .map(({ name, imported }) => ({
      rule: "unused-import",
      at: imported.start,
      message: `${name} is imported and never used.`,
      identity: name,
    }));
};
