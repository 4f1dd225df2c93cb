import type { Node } from "jsonc-parser";
import type { Child, Editor, KeyPath } from "../entries/editor.ts";
import { lineEndOf, splice } from "../text.ts";
import { type Json, parseJson, parseJsonTree } from "./parse.ts";
import { columns, DEFAULT_JSON_STYLE, type JsonStyle, printJsonFile, printJsonValue } from "./print.ts";

/** Stands for each child in a layout. */
const SLOT = "@";
/** White space and comments. */
const TRIVIA = /^(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/;
/** Comments that end the current line. */
const LINE_COMMENTS = /^(?:[ \t]*(?:\/\/.*|\/\*.*?\*\/))*[ \t]*(?=\r?\n)/;

/** An editor for JSON with comments. To add and later remove entries, hand it to `syncEntries` (entries/sync.ts). */
export function jsonEditor(file: string, preferred: JsonStyle = DEFAULT_JSON_STYLE): Editor {
  const nodeAt = (text: string, at: KeyPath): Node => at.reduce(childAt, parseJsonTree(text, file) as Node);
  const styleOf = (text: string): JsonStyle => ({
    ...preferred,
    indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? preferred.indent,
  });

  function insert(text: string, at: KeyPath, child: Child): string {
    const style = styleOf(text);
    if (!parseJsonTree(text, file))
      return insert(`${text}${/[^\n]$/.test(text) ? "\n" : ""}{}${lineEndOf(text)}`, at, child);

    if (nodeAt(text, at).type === "null")
      return insert(replace(text, at, child.key === undefined ? [] : {}), at, child);

    const inline = insertInline(text, nodeAt(text, at), child, style);
    if (inline !== undefined) return inline;

    let opened = text;
    for (let depth = 0; depth <= at.length; depth++) opened = openUp(opened, nodeAt(opened, at.slice(0, depth)), style);
    return insertOnNewLine(opened, nodeAt(opened, at), child, style);
  }

  function replace(text: string, at: KeyPath, value: Json): string {
    const node = nodeAt(text, at);
    const margin = marginAt(text, node.offset);
    const used = node.offset - lineStart(text, node.offset) - margin.length + 1;
    const printed = printJsonValue(value, styleOf(text), margin, used);
    return splice(text, node.offset, endOf(node), printed.replaceAll("\n", lineEndOf(text)));
  }

  function restore(text: string, at: KeyPath, layout: string): string {
    const node = nodeAt(text, at);
    const sources = childSources(text, node);
    const [first, ...gaps] = layout.split(SLOT);
    if (gaps.length !== sources.length || hasComments(text, node)) return text;

    return splice(
      text,
      node.offset,
      endOf(node),
      first + sources.map((source, index) => source + gaps[index]).join(""),
    );
  }

  return {
    file,
    parse: (text) => parseJson(text, file),
    print: (value) => printJsonFile(value, styleOf("")),
    insert,
    replace,
    remove: (text, at) => removeNode(text, nodeAt(text, at)),
    layout: (text, at) => (isCompact(text, nodeAt(text, at)) ? layoutOf(text, nodeAt(text, at)) : undefined),
    restore,
  };
}

/** Of two equal keys the last counts, as it does for JSON.parse. */
function childAt(node: Node, step: string | number): Node {
  const children = node.children ?? [];
  if (typeof step === "number") return children[step] as Node;
  return children.findLast((property) => property.children?.[0]?.value === step)?.children?.[1] as Node;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

function childSources(text: string, node: Node): string[] {
  return (node.children ?? []).map((child) => text.slice(child.offset, endOf(child)));
}

function layoutOf(text: string, node: Node): string {
  const children = node.children ?? [];
  const starts = [node.offset, ...children.map(endOf)];
  return starts.map((start, index) => text.slice(start, children[index]?.offset ?? endOf(node))).join(SLOT);
}

function hasComments(text: string, node: Node): boolean {
  return layoutOf(text, node).includes("/");
}

/** Empty, or with its children not on lines of their own. One with comments is left as it is. */
function isCompact(text: string, node: Node): boolean {
  return !hasComments(text, node) && (node.children?.length === 0 || !layoutOf(text, node).includes("\n"));
}

function openUp(text: string, node: Node, style: JsonStyle): string {
  if (!isCompact(text, node)) return text;

  const newLine = lineEndOf(text) + marginAt(text, node.offset);
  const lines = childSources(text, node).map((source) => newLine + style.indent + source);
  return splice(text, node.offset + 1, endOf(node) - 1, lines.join(",") + newLine);
}

/** A plain value joins a one-line list while the line has room. */
function insertInline(text: string, list: Node, child: Child, style: JsonStyle): string | undefined {
  if (list.type !== "array" || typeof child.value === "object" || !isCompact(text, list)) return undefined;

  const items = [...childSources(text, list), JSON.stringify(child.value)].join(", ");
  const edited = splice(text, list.offset, endOf(list), `[${items}]`);
  const [line = ""] = edited.slice(lineStart(edited, list.offset)).split(/\r?\n/, 1);
  return columns(line) <= style.width ? edited : undefined;
}

function insertOnNewLine(text: string, node: Node, child: Child, style: JsonStyle): string {
  const last = node.children?.at(-1);
  const startsLine = last && text.slice(lineStart(text, last.offset), last.offset).trim() === "";
  const margin = startsLine ? marginAt(text, last.offset) : marginAt(text, node.offset) + style.indent;

  const label = child.key === undefined ? "" : `${JSON.stringify(child.key)}: `;
  const printed = `\n${margin}${label}${printJsonValue(child.value, style, margin, label.length)}`;
  const added = printed.replaceAll("\n", lineEndOf(text));

  if (!last) return insertAfterComments(text, node.offset + 1, added);

  const comma = commaAfter(text, last);
  if (comma !== undefined) return insertAfterComments(text, comma + 1, `${added},`);
  return insertAfterComments(splice(text, endOf(last), endOf(last), ","), endOf(last) + 1, added);
}

/** A comment at the end of a line belongs to that line, so new text goes after it. */
function insertAfterComments(text: string, offset: number, added: string): string {
  const at = offset + (LINE_COMMENTS.exec(text.slice(offset))?.[0].length ?? 0);
  return splice(text, at, at, added);
}

function commaAfter(text: string, node: Node): number | undefined {
  const at = endOf(node) + (TRIVIA.exec(text.slice(endOf(node)))?.[0].length ?? 0);
  return text[at] === "," ? at : undefined;
}

/** Takes out a value with its key, its comma and its own line break. Comments around it stay. */
function removeNode(text: string, value: Node): string {
  if (!value.parent) return text.slice(0, value.offset) + text.slice(endOf(value)).replace(/^\r?\n/, "");

  const node = value.parent.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);

  const withoutComma = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const before = withoutComma.slice(0, node.offset).replace(/[ \t]*$/, "");
  const after = withoutComma.slice(endOf(node));
  // Joining lines must not pull what follows into a comment on the line above.
  const joinsComment = /\/\/.*\r?\n$/.test(before.slice(lineStart(before, before.length - 1))) && !/^\r?\n/.test(after);
  const edited = (joinsComment ? before : before.replace(/\r?\n$/, "")) + after;

  const previousComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return previousComma === undefined ? edited : splice(edited, previousComma, previousComma + 1);
}
