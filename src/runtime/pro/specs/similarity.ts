import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import { sameName } from "../../../project/record-files.ts";
import { jaccard, rounded } from "../../records/measures.ts";
import type { Spec } from "../../specs/parse.ts";
import { findSpec, inspectSpec, listSpecFiles, readSpec } from "../../specs/read.ts";
import type { Entity } from "../../specs/schema.ts";
import { type EvaluationState, evaluationState } from "./evaluate/store.ts";

const CONVERGED_AT = 0.95;
const MAX_GENERATIONS = 5;

export interface Similarity {
  similarity: number;
  names: number;
  types: number;
  exact: number;
}

export interface Evolution extends Similarity {
  from: string;
  to: string;
  threshold: number;
  evaluation: EvaluationState;
  converged: boolean;
  /** Why another version is unlikely to help. */
  stalled?: string;
}

function outline(entities: readonly Entity[]): { names: Set<string>; types: Map<string, string>; exact: Set<string> } {
  const fields = entities.flatMap((entity) =>
    entity.fields.map((field) => ({ ...field, name: `${entity.name}.${field.name}`.toLowerCase() })),
  );

  return {
    names: new Set([...entities, ...fields].map(({ name }) => name.toLowerCase())),
    types: new Map(fields.map(({ name, type }) => [name, type])),
    exact: new Set(fields.map(({ name, type, required }) => `${name} ${type} ${required}`)),
  };
}

/** 0.5 × shared names + 0.3 × common fields of equal type + 0.2 × fields that are the same in every way. */
export function ontologySimilarity(before: readonly Entity[], after: readonly Entity[]): Similarity {
  const [one, other] = [outline(before), outline(after)];
  const common = [...one.types.keys()].filter((field) => other.types.has(field));
  const agreeing = common.filter((field) => one.types.get(field) === other.types.get(field));

  const names = jaccard(one.names, other.names);
  const types = common.length > 0 ? agreeing.length / common.length : Number(one.types.size + other.types.size === 0);
  const exact = jaccard(one.exact, other.exact);

  const similarity = rounded(0.5 * names + 0.3 * types + 0.2 * exact);
  return { similarity, names: rounded(names), types: rounded(types), exact: rounded(exact) };
}

/** A draft that still has a placeholder can be compared. For one that is no spec at all, `readSpec` says why. */
function readVersion(root: string, reference: string | undefined): Spec {
  const { path } = findSpec(root, reference);
  return inspectSpec(root, path).spec ?? readSpec(root, path);
}

function between(one: Spec, other: Spec): Similarity {
  return ontologySimilarity(one.content.ontology.entities, other.content.ontology.entities);
}

/** Compares two specs, or one with its version before. */
export function compareVersions(root: string, first?: string, second?: string): Evolution {
  const to = readVersion(root, second ?? first);
  const earlier = listSpecFiles(root).filter(({ topic, version }) => sameName(topic, to.topic) && version < to.version);
  const previous = second === undefined ? earlier.at(-1)?.path : first;
  if (previous === undefined) {
    throw new HarnessError("there is no earlier version to compare it with", {
      file: to.path,
      remedy: `Name two specs, or start the next version with \`${CLI} spec new ${to.topic}\`.`,
    });
  }

  const from = readVersion(root, previous);
  const measured = between(from, to);
  const evaluation = evaluationState(root, to);
  const settled = measured.similarity >= CONVERGED_AT;
  const converged = settled && evaluation === "pass";

  const older = second === undefined ? earlier.at(-2) : undefined;
  const swungBack = !settled && older && between(readVersion(root, older.path), to).similarity >= CONVERGED_AT;
  const tooMany =
    !converged && earlier.length + 1 >= MAX_GENERATIONS ? `it has ${earlier.length + 1} versions` : undefined;
  const stalled = swungBack ? `the ontology has swung back to version ${older.version}` : tooMany;

  return { from: from.path, to: to.path, ...measured, threshold: CONVERGED_AT, evaluation, converged, stalled };
}
