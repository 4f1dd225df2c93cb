/** A `Label: value` line. Offsets count lines from 0. */
export interface Field {
  value: string;
  line: number;
  /** The line as far as its value, so that a new value keeps the author's style. */
  prefix: string;
}

export interface TaskSection {
  kind: "head" | "after-work" | "resumed" | "review" | "judgment" | "closed" | "other";
  heading: string;
  line: number;
  /** The lines below its heading. Those of code blocks and comments are empty. */
  lines: string[];
  /** By label, in lower case with nothing but letters: "Files changed" is `fileschanged`. The first of a label counts. */
  fields: Map<string, Field>;
}

const HEADING = /^ {0,3}#{1,6}\s*(.*)$|^\*\*(after[\s\p{Pd}_]?work[^*]*)\*\*:?\s*$/iu;
const FIELD = /^(\s{0,8}(?:[-*+]\s+)?[*_]{0,2}([a-z][a-z _-]{0,24}?)[*_]{0,2}\s?:(?:\*\*|__)?)(.*)$/i;
const CONTINUATION = /^(\s+\S|[-*+]\s)/;

export function labelKey(label: string): string {
  return label.toLowerCase().replace(/[^a-z]/g, "");
}

/** Splits a task file at its headings. Code blocks and comments are examples, and are not read. */
export function readSections(text: string): TaskSection[] {
  const lines = withoutExamples(text.split("\n"));
  let section: TaskSection = { kind: "head", heading: "", line: 0, lines: [], fields: new Map() };
  const sections = [section];
  let open: Field | undefined;

  for (const [line, typed] of lines.entries()) {
    section.lines.push(typed);
    const isNote = section.kind === "after-work";
    const content = isNote ? asListItem(typed) : typed;
    // The value of a label that stands alone may come further down.
    const isAwaited = isNote && open?.value === "";
    if (isAwaited && content.trim() === "") continue;

    const [, hashed, bold] = HEADING.exec(content) ?? [];
    const heading = (hashed ?? bold)?.trim();
    const [, prefix, label, value = ""] = FIELD.exec(content) ?? [];
    const isNested = open !== undefined && indent(content) > indent(open.prefix);

    if (heading !== undefined) {
      section.lines.pop();
      // The title is the user's text, and may well begin with the word for a note.
      const isTitle = sections.length === 1 && content.startsWith("# ");
      section = { kind: isTitle ? "other" : kindOf(heading), heading, line, lines: [], fields: new Map() };
      sections.push(section);
      open = undefined;
    } else if (prefix !== undefined && label !== undefined && !isNested) {
      open = { value: value.trim(), line, prefix };
      if (!section.fields.has(labelKey(label))) section.fields.set(labelKey(label), open);
    } else if (open && (continues(open, content) || (isAwaited && !CONTINUATION.test(open.prefix)))) {
      const item = content.trim().replace(/^[-*+]\s+/, "");
      const separator = item === content.trim() ? " " : ", ";
      open.value += open.value === "" ? item : separator + item;
    } else {
      open = undefined;
    }
  }
  return sections;
}

/** A note's fields may also be numbered, rows of a table, or headings. Elsewhere those are the author's prose. */
function asListItem(line: string): string {
  return line
    .replace(/^(\s*)\d+[.)]\s/, "$1- ")
    .replace(/^\| *([^|]*[^| :]):? *\|(.*)\|\s*$/, "- $1:$2")
    .replace(/^#+ *(outcome|done):?\s*$/i, "$1:");
}

/** An indented line goes on with a value. So does a list below a label that is not itself a list item. */
function continues(field: Field, content: string): boolean {
  return CONTINUATION.test(content) && (indent(content) > indent(field.prefix) || !CONTINUATION.test(field.prefix));
}

function indent(line: string): number {
  return line.length - line.trimStart().length;
}

function kindOf(heading: string): TaskSection["kind"] {
  const key = labelKey(heading);
  if (key.startsWith("afterwork")) return "after-work";
  if (/^(code)?reviews?(verdict|notes|fail|pass|$)/.test(key)) return "review";
  if (/^Closed \d{4}-\d\d-\d\d by `task done`$/.test(heading)) return "closed";
  return key === "resumed" || key === "judgment" ? key : "other";
}

function withoutExamples(lines: readonly string[]): string[] {
  let closer: string | undefined;

  return lines.map((line) => {
    if (closer !== undefined) {
      if (line.includes(closer)) closer = undefined;
      return "";
    }

    const [opening, mark] = /^\s*(```|~~~|<!--)/.exec(line) ?? [];
    if (opening === undefined) return line;

    const end = mark === "<!--" ? "-->" : mark;
    if (end !== undefined && !line.includes(end, opening.length)) closer = end;
    return "";
  });
}

/** Users' text goes on one line, where it cannot become a heading or a field of its own. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function fieldLine(label: string, value: string): string {
  return `- **${label}:** ${oneLine(value)}`.trimEnd();
}
