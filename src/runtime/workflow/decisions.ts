import path from "node:path";
import * as z from "zod/mini";
import { DECISIONS } from "../../project/config/instructions.ts";
import { isRecord, recordOf } from "../../project/json/parse.ts";
import { listRecords, sameName } from "../../project/record-files.ts";
import { parseWith } from "../../project/schema.ts";
import { readText } from "../../project/text.ts";
import { parseRecordYaml } from "../../project/typed-records.ts";

/** Decisions have a file each, so that branches merge. A team's own list, in `DECISIONS`, is read too. */
export const DECISION_FOLDER = ".harness/decisions";

/** Reads a map as people type it: keys in any letter case, and an empty value for one that is not known yet. */
function asTyped(value: unknown): unknown {
  if (!isRecord(value)) return value;

  const filled = Object.entries(value).filter(([, item]) => item !== null && item !== "");
  return Object.fromEntries(
    filled.map(([key, item]) => [key.toLowerCase(), typeof item === "object" ? item : `${item}`.trim()]),
  );
}

/** The file is the team's own, so any status and any further keys are theirs to use. */
const optionalText = z.optional(z.string());
const decision = z.pipe(
  z.transform(asTyped),
  z.looseObject({
    id: z.string(),
    title: optionalText,
    status: z.optional(z.string().check(z.toLowerCase())),
    decision: optionalText,
    verify: optionalText,
  }),
);
const decisionsFile = z.pipe(z.transform(asTyped), z.object({ decisions: z.optional(z.array(decision)) }));

export type TopicDecision = z.output<typeof decision>;

export function parseDecisions(text: string): TopicDecision[] {
  const yaml = parseRecordYaml(text, DECISIONS);
  return parseWith(decisionsFile, yaml.value ?? {}, yaml).decisions ?? [];
}

/** A file with no `id` takes its name. */
function readDecisionFile(root: string, file: string): TopicDecision {
  const yaml = parseRecordYaml(readText(path.join(root, file)) ?? "", file);
  const { version: _, ...fields } = recordOf(asTyped(yaml.value));
  return parseWith(decision, { id: path.posix.parse(file).name, ...fields }, yaml);
}

/** Oldest first, as far as that is known. */
export function readDecisions(root: string): TopicDecision[] {
  const filed = listRecords(root, DECISION_FOLDER, /\.ya?ml$/i).map((file) => readDecisionFile(root, file));
  filed.sort((one, other) => `${one.created ?? ""}`.localeCompare(`${other.created ?? ""}`));

  return [...parseDecisions(readText(path.join(root, DECISIONS)) ?? ""), ...filed];
}

export function isAccepted({ status }: TopicDecision): boolean {
  return status === "accepted";
}

/** Why a reference is not a decision record. It is a decision's id, or the path of a record kept in Markdown. */
export function decisionFault(root: string, reference: string): string | undefined {
  if (/\.md$/i.test(reference)) {
    return readText(path.resolve(root, reference))?.trim() ? undefined : `${reference} is missing or empty`;
  }

  const [found, twin] = readDecisions(root).filter(({ id }) => sameName(id, reference));
  if (!found) return `there is no decision ${reference} in ${DECISIONS} or ${DECISION_FOLDER}`;
  if (twin) return `two decisions have the id ${reference}; give one of them another`;
  if (!found.decision) return `${reference} does not say what was decided`;
  return isAccepted(found) ? undefined : `${reference} has the status ${found.status ?? "none"}, not accepted`;
}
