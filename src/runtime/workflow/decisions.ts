import path from "node:path";
import * as z from "zod/mini";
import { parseWith } from "../../project/schema.ts";
import { readText } from "../../project/text.ts";
import { parseYaml } from "../../project/yaml.ts";
import { sameName } from "./files.ts";

export const DECISIONS = "docs/adr.yaml";

const text = z.nullish(z.string());
const decision = z.lazy(() => z.object({ id: z.coerce.string(), status: text, decision: text, verify: text }));
const decisionsFile = z.lazy(() => z.nullable(z.object({ decisions: z.nullish(z.array(decision)) })));

export type Decision = z.output<typeof decision>;

export function readDecisions(root: string): Decision[] {
  const yaml = parseYaml(readText(path.join(root, DECISIONS)) ?? "", DECISIONS);
  return parseWith(decisionsFile, yaml.value, yaml)?.decisions ?? [];
}

export function isAccepted({ status }: Decision): boolean {
  return sameName(status ?? "", "accepted");
}

/** Why a reference is not a decision record. It is an id in docs/adr.yaml, or the path of a record kept in Markdown. */
export function decisionFault(root: string, reference: string): string | undefined {
  if (/\.md$/i.test(reference)) {
    return readText(path.resolve(root, reference))?.trim() ? undefined : `${reference} is missing or empty`;
  }

  const found = readDecisions(root).find(({ id }) => sameName(id, reference));
  if (!found) return `${DECISIONS} has no decision ${reference}`;
  if (!found.decision?.trim()) return `${reference} does not say what was decided`;
  return isAccepted(found) ? undefined : `${reference} has the status ${found.status ?? "none"}, not accepted`;
}
