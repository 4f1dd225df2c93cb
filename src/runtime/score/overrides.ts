import path from "node:path";
import * as z from "zod/mini";
import { HarnessError } from "../../project/errors.ts";
import { parseJson } from "../../project/json/parse.ts";
import { choice, parseWith } from "../../project/schema.ts";
import { readText } from "../../project/text.ts";
import { hookChecks } from "./checks/hooks.ts";
import { DIMENSIONS } from "./model.ts";

const OVERRIDES_FILE = ".harness-score.json";
const ALWAYS_ON = ["HYG-03", "HYG-04", "HYG-06"];

const schema = z.strictObject({
  extends: z._default(z.array(choice(["no-hooks"])), []),
  rules: z._default(z.record(z.string(), choice(["off", "error"])), {}),
  // The next keys make harness-score read outside the repository. We accept them so that one file serves both tools.
  scopes: z.optional(z.unknown()),
  extraRoots: z.optional(z.unknown()),
  gate: z.optional(z.unknown()),
});

export type OverrideLevel = "off" | "error";

export interface Overrides {
  extends: string[];
  rules: Record<string, OverrideLevel>;
  resolved: { id: string; severity: OverrideLevel; source: string }[];
}

/** The overrides in `named`, which must exist, or else in the repository's own file. */
export function readOverrides(root: string, named?: string): Overrides {
  const file = named ?? OVERRIDES_FILE;
  const text = readText(named ?? path.join(root, file));
  if (text === undefined && named !== undefined) throw new HarnessError("there is no such file", { file });

  const parsed = parseWith(schema, parseJson(text ?? "", file) ?? {}, { file });
  const resolved = new Map<string, Overrides["resolved"][number]>();

  for (const preset of parsed.extends) {
    for (const { id } of hookChecks) resolved.set(id, { id, severity: "off", source: `extends:${preset}` });
  }

  for (const [typed, severity] of Object.entries(parsed.rules)) {
    const id = typed.toUpperCase();
    if (!DIMENSIONS.some(({ checks }) => checks.some((check) => check.id === id))) {
      throw new HarnessError(`${typed} is not a check`, { file, remedy: "Use an id that `score` prints." });
    }
    if (severity === "off" && ALWAYS_ON.includes(id)) {
      throw new HarnessError(`${id} looks for credentials and cannot be off`, { file, remedy: "Remove that rule." });
    }
    resolved.set(id, { id, severity, source: "rules" });
  }

  return { extends: parsed.extends, rules: parsed.rules, resolved: [...resolved.values()] };
}
