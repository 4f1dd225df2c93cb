import { HarnessError } from "../../project/errors.ts";
import { lineAt, lineEndOf, splice, splitBom, toLf } from "../../project/text.ts";

/** Our marked part of a file. The offsets take in the marker lines, but not the line end after the last. */
export interface Block {
  start: number;
  end: number;
  /** What is between the markers, with LF line ends. */
  content: string;
}

const MARKER = /(?<=^\uFEFF?)[ \t]*(?:<!--|#|\/\/)[ \t]*create-harness:(begin|end)[ \t]*(?:-->)?[ \t]*$/gim;

export function findBlock(text: string, file: string): Block | undefined {
  const markers = [...text.matchAll(MARKER)];
  if (markers.length === 0) return undefined;

  const [begin, end] = markers;
  const misplaced = markers.find((marker, index) => marker[1]?.toLowerCase() !== ["begin", "end"][index]);
  if (!begin || !end || misplaced) {
    throw new HarnessError("the markers around our block are damaged", {
      file,
      line: lineAt(text, (misplaced ?? begin)?.index ?? 0),
      remedy:
        `Leave one "${marker(file, "begin")}" line above the block and one "${marker(file, "end")}" line below it, ` +
        "or delete the block with its markers and run create-harness --force.",
    });
  }

  const content = blockContent(toLf(text.slice(begin.index + begin[0].length, end.index)));
  return { start: begin.index, end: end.index + end[0].length, content };
}

/** Content as it reads back from a file: no blank lines around it, and a final line end. */
export function blockContent(content: string): string {
  return `${content.replace(/^\s*\n/, "").trimEnd()}\n`;
}

export function replaceBlock(text: string, file: string, block: Block, content: string): string {
  return splice(text, block.start, block.end, marked(text, file, content));
}

/** `padding` is the number of line ends that went before the block, which `removeBlock` needs. */
export function addBlock(
  text: string,
  file: string,
  content: string,
  atStart = false,
): { text: string; padding: number } {
  const [bom, body] = splitBom(text);
  const before = atStart ? (/^#!.*(\r?\n)?/.exec(body)?.[0] ?? "") : body;

  const lineEnds = /\n*$/.exec(toLf(before.slice(-4)))?.[0].length ?? 0;
  const padding = before === "" ? 0 : Math.max(0, (atStart ? 1 : 2) - lineEnds);

  const lineEnd = lineEndOf(text);
  const added = lineEnd.repeat(padding) + marked(text, file, content) + lineEnd;
  return { text: bom + splice(body, before.length, before.length, added), padding };
}

/** Adds the block below the line on which `anchor` ends. Undefined when the text has no such line. */
export function addBlockBelow(text: string, file: string, content: string, anchor: RegExp): string | undefined {
  const found = anchor.exec(text);
  const lineEnd = found ? text.indexOf("\n", found.index + found[0].length) : -1;
  if (lineEnd === -1) return undefined;

  return splice(text, lineEnd + 1, lineEnd + 1, marked(text, file, content) + lineEndOf(text));
}

export function removeBlock(text: string, block: Block, padding = 0): string {
  const after = text.slice(block.end).replace(/^\r?\n/, "");
  // With lines after the block, the line before it needs its line end.
  const spare = new RegExp(`${after === "" ? "" : "(?<=\\n)"}(\\r?\\n){0,${padding}}$`);
  return text.slice(0, block.start).replace(spare, "") + after;
}

function isMarkdown(file: string): boolean {
  return /\.md$/i.test(file);
}

function isScript(file: string): boolean {
  return /\.[cm]?[jt]s$/.test(file);
}

function marker(file: string, side: "begin" | "end"): string {
  if (isMarkdown(file)) return `<!-- create-harness:${side} -->`;
  return `${isScript(file) ? "//" : "#"} create-harness:${side}`;
}

function marked(text: string, file: string, content: string): string {
  const gap = isMarkdown(file) ? "\n" : "";
  const indent = /^[ \t]*/.exec(content)?.[0] ?? "";
  const block = `${indent}${marker(file, "begin")}\n${gap}${content}${gap}${indent}${marker(file, "end")}`;
  return block.replaceAll("\n", lineEndOf(text));
}
