import { type Document, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import { HarnessError } from "./errors.ts";
import { isRecord } from "./json/parse.ts";
import type { Origin } from "./schema.ts";
import { conflictMarkerLine, lineAt, refuseNul } from "./text.ts";

/** The library allows 100 uses of an anchor, and a GitLab pipeline may have more jobs than that. */
const MOST_ALIASES = 10_000;

export interface ParsedYaml extends Origin {
  value: unknown;
  document: Document.Parsed;
}

/** Parses YAML, or fails with the file and line. Pass the result to `parseWith` as the origin. */
export function parseYaml(text: string, file: string): ParsedYaml {
  refuseNul(text, file);

  const conflict = conflictMarkerLine(text);
  if (conflict !== undefined) {
    throw new HarnessError("it has git conflict markers", {
      file,
      line: conflict,
      remedy: "Keep the lines you want, delete the markers, and run the command again.",
    });
  }

  const document = parseDocument(text, { prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) throw invalidYaml(error.message, file, lineAt(text, error.pos[0]));
  if (text.includes("&")) refuseAliasCycles(document, text, file);

  const lineOf = (at: readonly PropertyKey[]): number => lineAt(text, offsetOf(document, at));
  return { file, document, value: toValue(document, file), lineOf };
}

/** A value that holds itself would send whatever walks it round for ever. */
export function refuseAliasCycles(document: Document.Parsed, text: string, file: string): void {
  visit(document, {
    Alias(_, alias, ancestors) {
      const holder = ancestors.findLast((node) => isNode(node) && node.anchor === alias.source);
      if (!holder || alias.resolve(document) !== holder) return;

      const cause = `the alias *${alias.source} is inside the value that it stands for`;
      throw invalidYaml(cause, file, lineAt(text, alias.range?.[0] ?? 0));
    },
  });
}

/** Only here does the library notice an alias with no anchor, or so many aliases that the value would explode. */
function toValue(document: Document.Parsed, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    throw invalidYaml((error as Error).message, file);
  }
}

function invalidYaml(cause: string, file: string, line?: number): HarnessError {
  const remedy = "Correct it and run the command again.";
  return new HarnessError(`it is not valid YAML: ${cause}`, { file, line, remedy });
}

/** A key with nothing after it is null, as when its last line was deleted. To its author it is a key left out. */
export function withoutEmptyKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutEmptyKeys);
  if (!isRecord(value)) return value;

  const filled = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(filled.map(([key, item]) => [key, withoutEmptyKeys(item)]));
}

/** Where the key or item at a path starts, or its nearest ancestor that exists. */
function offsetOf(document: Document.Parsed, at: readonly PropertyKey[]): number {
  if (at.length === 0) return 0;

  const parent = document.getIn(at.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find((pair) => isScalar(pair.key) && pair.key.value === at.at(-1))?.key
    : document.getIn(at, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, at.slice(0, -1));
}
