import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { HarnessError } from "../errors.ts";
import { conflictMarkerLine, lineAt, refuseNul } from "../text.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** The last tree is kept, because a single edit parses the same text many times. */
let lastParsed: { text: string; tree: Node | undefined } | undefined;

/** The syntax tree of JSON that may have comments and trailing commas. Undefined for a file with no value in it. */
export function parseJsonTree(text: string, file: string): Node | undefined {
  if (lastParsed?.text === text) return lastParsed.tree;

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });

  const [error] = errors;
  if (!error) {
    lastParsed = { text, tree };
    return tree;
  }

  refuseNul(text, file);

  const conflict = conflictMarkerLine(text);
  const cause = printParseErrorCode(error.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new HarnessError(conflict === undefined ? `it is not valid JSON: ${cause}` : "it has git conflict markers", {
    file,
    line: conflict ?? lineAt(text, error.offset),
    remedy: "Correct it and run the command again.",
  });
}

export function valueOfNode(node: Node): Json {
  const children = node.children ?? [];
  if (node.type === "array") return children.map(valueOfNode);
  if (node.type !== "object") return node.value;

  const pairs = children.map((property) => property.children as [Node, Node]);
  return Object.fromEntries(pairs.map(([key, value]) => [key.value, valueOfNode(value)]));
}

/** Parses JSON as people save it, or fails with the file and line. */
export function parseJson(text: string, file: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    const tree = parseJsonTree(text, file);
    return tree && valueOfNode(tree);
  }
}

/** The value as it would be read back from a file: without the fields that are undefined. */
export function asJson(value: object): Record<string, Json> {
  return JSON.parse(JSON.stringify(value));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined for anything but plain JSON, which is all that npm and the clients accept. */
export function strictJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Anything but an object reads as an empty one. */
export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** Every string in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
