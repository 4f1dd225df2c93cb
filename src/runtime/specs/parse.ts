import * as z from "zod/mini";
import { assertKnownVersion } from "../../project/errors.ts";
import { isRecord } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { type Defect, isRecordName, unreadable } from "../../project/record-files.ts";
import { toProblem } from "../../project/schema.ts";
import { type ParsedYaml, parseYaml, withoutEmptyKeys } from "../../project/yaml.ts";
import { fullSpec, minimalSpec, SPEC_FORMAT, type SpecContent, widen } from "./schema.ts";

/** Where a spec is, and which version of which topic that makes it. */
export interface SpecFile {
  path: string;
  topic: string;
  version: number;
}

export interface Spec extends SpecFile {
  form: "full" | "minimal";
  content: SpecContent;
  lineOf(at: readonly PropertyKey[]): number;
}

export interface ParsedSpec {
  /** Absent when the file does not have the shape of a spec. */
  spec?: Spec;
  /** What keeps it from being complete. A complete spec may still await approval. */
  defects: Defect[];
}

type Place = PropertyKey[];

export function isSpecPath(file: string): boolean {
  return file.startsWith(`${PATHS.specs}/`) && /\.ya?ml$/i.test(file) && isRecordName(file);
}

/** Reads `<topic>/v2.yaml`, and `<topic>-v2.yaml` too. A name with no number is version 1. */
export function specFileAt(file: string): SpecFile {
  const name = file.replace(`${PATHS.specs}/`, "").replace(/\.ya?ml$/i, "");
  const [, topic = name, version = "1"] = /^(.+)[/-]v(\d+)$/i.exec(name) ?? [];
  return { path: file, topic, version: Number(version) };
}

export function parseSpec(text: string, file: string): ParsedSpec {
  let yaml: ParsedYaml;
  try {
    yaml = parseYaml(text, file);
    if (isRecord(yaml.value)) assertKnownVersion(file, yaml.value.format, SPEC_FORMAT);
  } catch (error) {
    return { defects: [unreadable(file, error)] };
  }

  const lineOf = (at: readonly PropertyKey[]): number => yaml.lineOf?.(at) ?? 1;
  const value = withoutEmptyKeys(yaml.value ?? {});
  const form = isRecord(value) && typeof value.goal === "string" ? "minimal" : "full";
  const schema = form === "full" ? fullSpec : z.pipe(minimalSpec, z.transform(widen));
  const result = z.safeParse(schema, value, { reportInput: true });

  const defect = (rule: string, at: Place, message: string): Defect => ({ rule, file, line: lineOf(at), message });
  const defects = placeholders(value, []).map((at) =>
    defect("placeholder", at, `${at.join(".")} still holds a placeholder`),
  );

  if (!result.success) {
    const issues = result.error.issues.flatMap<z.core.$ZodIssue>((issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.map((key) => ({ ...issue, keys: [key] })) : issue,
    );
    const problems = issues.map((issue) => toProblem(issue, yaml));
    return {
      defects: [...defects, ...problems.map(({ message, line = 1 }) => ({ rule: "incomplete", file, line, message }))],
    };
  }

  const spec: Spec = { ...specFileAt(file), form, content: result.data, lineOf };
  const clashes = contradictions(spec).map(([at, message]) => defect("inconsistent", at, message));
  return { spec, defects: [...defects, ...clashes] };
}

const WHOLE_PLACEHOLDER = /^(<[^<>]*>|todo|tbd|fixme|x{3,}|\.{3}|\?+)\.?$|^(todo|tbd|fixme):/i;
const MARKER = /\b(TBD|FIXME)\b|\bTODO(:|\)|$)/;

/** "A todo list" is a fair thing to specify, so the word counts only where it stands for missing text. */
export function isUnfilled(text: string): boolean {
  return WHOLE_PLACEHOLDER.test(text.trim()) || MARKER.test(text.trim());
}

function placeholders(value: unknown, at: Place): Place[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => placeholders(item, [...at, index]));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, item]) => placeholders(item, [...at, key]));
  if (typeof value !== "string" || at.at(-1) === "command") return [];

  const namesAnEntity = at[0] === "ontology" && /^[Tt]odo$/.test(value);
  return isUnfilled(value) && !namesAnEntity ? [at] : [];
}

function contradictions({ version, content }: Spec): [Place, string][] {
  const found: [Place, string][] = [];
  if ((content.version ?? version) !== version) {
    found.push([["version"], `version is ${content.version}, but the file's name makes it ${version}`]);
  }

  const ids = content.acceptance_criteria.map(({ id }) => id);
  for (const [index, id] of ids.entries()) {
    if (ids.indexOf(id) < index) found.push([["acceptance_criteria", index], `two criteria have the id ${id}`]);
  }

  const { entities } = content.ontology;
  const names = new Set(entities.map(({ name }) => name.toLowerCase()));
  for (const [index, { name, relationships }] of entities.entries()) {
    for (const { target } of relationships.filter(({ target }) => !names.has(target.toLowerCase()))) {
      const at = ["ontology", "entities", index, "relationships"];
      found.push([at, `${name} relates to ${target}, which is not an entity`]);
    }
  }
  return found;
}
