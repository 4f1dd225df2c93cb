import { asJson, isRecord, type Json } from "./parse.ts";

export interface JsonStyle {
  indent: string;
  width: number;
  /** Objects, too, go on one line when they fit. Formatters leave that alone as well. */
  tight?: boolean;
}

export const DEFAULT_JSON_STYLE: JsonStyle = { indent: "  ", width: 80 };

/** Columns that text takes, with a tab as two, as prettier and biome count by default. */
export function columns(text: string): number {
  return text.replaceAll("\t", "  ").length;
}

/**
 * JSON as prettier and biome leave it: objects open, and lists of plain values on one line when they fit.
 * `margin` is the indent of the line that the value starts on, and `used` counts the rest of that line.
 */
export function printJsonValue(value: Json, style: JsonStyle, margin = "", used = 0): string {
  const inner = margin + style.indent;

  if (Array.isArray(value)) {
    const isPlain = value.every((item) => typeof item !== "object" || item === null);
    const inline = isPlain ? `[${value.map((item) => JSON.stringify(item)).join(", ")}]` : undefined;
    if (inline && (value.length === 0 || columns(margin + inline) + used <= style.width)) return inline;

    return `[\n${value.map((item) => inner + printJsonValue(item, style, inner, 1)).join(",\n")}\n${margin}]`;
  }

  if (!isRecord(value)) return JSON.stringify(value);

  const mayFit = style.tight && JSON.stringify(value).length < style.width;
  const flat = mayFit ? onOneLine(value) : undefined;
  if (flat !== undefined && columns(margin + flat) + used <= style.width) return flat;

  const properties = Object.entries(value).filter(([, child]) => child !== undefined);
  const lines = properties.map(([key, child], index) => {
    const label = `${JSON.stringify(key)}: `;
    const comma = index < properties.length - 1 ? 1 : 0;
    return inner + label + printJsonValue(child, style, inner, label.length + comma);
  });
  return lines.length === 0 ? "{}" : `{\n${lines.join(",\n")}\n${margin}}`;
}

/** Undefined for a value that holds a list of objects, which formatters would open. */
function onOneLine(value: Json): string | undefined {
  if (Array.isArray(value) && value.some((item) => typeof item === "object")) return undefined;
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;

  const properties = Object.entries(value).map(([key, child]) => [JSON.stringify(key), onOneLine(child)]);
  if (properties.some(([, child]) => child === undefined)) return undefined;
  return `{ ${properties.map((property) => property.join(": ")).join(", ")} }`;
}

/** For files that only programs read, which should be short. */
export function printTightJsonFile(value: object, style: JsonStyle = DEFAULT_JSON_STYLE): string {
  return printJsonFile(asJson(value), { ...style, tight: true });
}

export function printJsonFile(value: unknown, style: JsonStyle = DEFAULT_JSON_STYLE): string {
  return `${printJsonValue(value as Json, style)}\n`;
}
