import * as z from "zod/mini";
import { HarnessError } from "./errors.ts";

/** Attaches the sentence that becomes the field's comment and its JSON Schema description. */
export function described<T extends z.ZodMiniType>(description: string, schema: T): T {
  z.globalRegistry.add(schema, { description });
  return schema;
}

/** One of a few lower-case words, typed in any letter case. */
export function choice<const T extends readonly [string, ...string[]]>(values: T) {
  const folded = z.transform((value: unknown) => (typeof value === "string" ? value.trim().toLowerCase() : value));
  return z.pipe(folded, z.enum(values));
}

export interface Origin {
  file: string;
  /** The line of the value at a path, where the format can tell. */
  lineOf?(at: readonly PropertyKey[]): number | undefined;
}

export interface Problem {
  message: string;
  line?: number;
}

/** The parsed value, or an error that names the first field that is wrong. */
export function parseWith<T extends z.ZodMiniType>(schema: T, value: unknown, origin: Origin): z.output<T> {
  const result = z.safeParse(schema, value, { reportInput: true });
  if (result.success) return result.data;

  const [problem] = result.error.issues.map((issue) => toProblem(issue, origin));
  throw new HarnessError(problem?.message ?? "it is not valid", {
    file: origin.file,
    line: problem?.line,
    remedy: "Correct it and run the command again.",
  });
}

/** Words for a zod issue; zod/mini ships none. Parse with `reportInput` to tell a missing value from a wrong one. */
export function toProblem(issue: z.core.$ZodIssue, origin: Origin): Problem {
  const at = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const field = at.length === 0 ? "the file" : at.map(String).join(".");
  return { message: `${field} ${complaint(issue)}`, line: origin.lineOf?.(at) };
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a set of keys and values",
  record: "a set of keys and values",
  string: "text",
};

function complaint(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be one of: ${issue.values.join(", ")}`;
    case "unrecognized_keys":
    case "invalid_key":
      return "is not a known key; check its spelling and letter case";
    case "too_small":
      return issue.origin === "number"
        ? `must be at least ${issue.minimum}`
        : `needs a length of ${issue.minimum} or more`;
    case "too_big":
      return issue.origin === "number"
        ? `must be at most ${issue.maximum}`
        : `needs a length of ${issue.maximum} or less`;
    default:
      return issue.message === "Invalid input" ? "is not valid" : issue.message;
  }
}
