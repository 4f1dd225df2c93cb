// Instructions are Markdown written for a model, so this reads them a line at a time and forgives any syntax.
import { splitFrontMatter } from "../../project/text.ts";
import { joinPath } from "../paths.ts";

/** One line of prose, or a whole fenced block of shell commands. */
export interface Passage {
  kind: "prose" | "shell";
  text: string;
  line: number;
  heading: string;
  /** The last line of prose that ends in a colon, for the list or the block that it introduces. */
  lead: string;
}

export interface Import {
  written: string;
  line: number;
  /** From the repository's root. */
  path: string;
}

const FENCE = /^[\s>]*(`{3,}|~{3,})\s*([\w-]*)[^`]*$/;
const SHELL_LANGUAGE = /^((ba|z)?sh|shell(script)?|console|powershell|pwsh|)$/i;
const HEADING = /^#{1,6}\s+(.*)/;
const IN_A_LIST = /^\s*([-*+|]|\d+\.)\s|^\s+\S/;
const CODE_SPAN = /(?<!`)(`+)([^`]+)\1(?!`)/g;

/** An ending or a leading dot tells `@docs/git.md` from a package such as `@scope/name`, and from a person. */
const IMPORT = /(?<=^|\s)@(\.{1,2}\/[\w./-]*\w|[\w.][\w./-]*\.(?:mdc?|txt|json|ya?ml|toml))\/?(?![\w/-]|\.\w)/g;

/** What a reader is told, without front matter, comments, or code in other languages. */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  const lines = withoutHidden(text).split("\n");
  let heading = "";
  let lead = "";

  for (let index = 0; index < lines.length; index++) {
    const written = lines[index] ?? "";
    const [, fence, language = ""] = FENCE.exec(written) ?? [];

    if (fence) {
      const end = closingLine(lines, index, fence);
      const block = lines.slice(index + 1, end).join("\n");
      if (SHELL_LANGUAGE.test(language)) passages.push({ kind: "shell", text: block, line: index + 2, heading, lead });
      index = end;
      lead = "";
    } else if (written.trim() !== "") {
      heading = HEADING.exec(written)?.[1] ?? heading;
      if (!isIntroducedBy(lead, written)) lead = "";

      passages.push({ kind: "prose", text: written, line: index + 1, heading, lead });
      if (/:[\s*_]*$/.test(written)) lead = written;
    }
  }
  return passages;
}

/** The `@path` imports of a file in `folder`. */
export function importsIn(passages: readonly Passage[], folder: string): Import[] {
  return passages.flatMap(({ kind, text, line }) => {
    const matches = kind === "prose" && text.includes("@") ? [...withoutCodeSpans(text).matchAll(IMPORT)] : [];
    return matches.map(([, written = ""]) => ({ written, line, path: joinPath(folder, written) }));
  });
}

export function codeSpans(prose: string): string[] {
  return [...prose.matchAll(CODE_SPAN)].map(([, , content = ""]) => content.trim());
}

export function withoutCodeSpans(prose: string): string {
  return prose.replace(CODE_SPAN, " ");
}

/** A full stop inside a file's name or after "e.g." ends no sentence. */
export function sentencesOf(prose: string): string[] {
  return prose.split(/(?<!\b(?:e\.g|i\.e|etc|vs)\.)(?<=[.!?]\**)\s+(?=[A-Z*])/);
}

function closingLine(lines: readonly string[], opening: number, fence: string): number {
  for (let index = opening + 1; index < lines.length; index++) {
    const [, other, language] = FENCE.exec(lines[index] ?? "") ?? [];
    if (other?.startsWith(fence) && !language) return index;
  }
  return lines.length;
}

/** A paragraph introduces the list below it, and an item only the items that are indented under it. */
function isIntroducedBy(lead: string, line: string): boolean {
  return IN_A_LIST.test(line) && (!IN_A_LIST.test(lead) || line.search(/\S/) > lead.search(/\S/));
}

/** Line ends stay, so that each passage keeps its number. */
function withoutHidden(text: string): string {
  const blank = (hidden: string): string => hidden.replace(/[^\n]/g, "");
  const body = splitFrontMatter(text)?.body ?? text;
  return blank(text.slice(0, text.length - body.length)) + body.replace(/(?<!`)<!--[\s\S]*?(-->|$)/g, blank);
}
