import * as z from "zod/mini";
import { choice } from "../../project/schema.ts";

/** A spec's `version` is its revision, so the version of the file format has another name. */
export const SPEC_FORMAT = 1;

const text = z.string().check(z.trim(), z.minLength(1));
const note = z.optional(z.string());
const texts = z._default(z.array(text), []);
const someTexts = z.array(text).check(z.minLength(1));
const complexity = choice(["low", "medium", "high"]);

const criterionFields = {
  id: z.string().check(z.toUpperCase(), z.regex(/^AC-\d+$/, "must look like AC-001")),
  description: text,
  verification: z._default(choice(["automated", "manual", "both"]), "automated"),
  priority: z._default(choice(["must", "should", "nice"]), "must"),
  /** The name of the test that proves it. */
  test: z.optional(text),
  /** A shell command, run in the repository's root, that succeeds only when it holds. */
  command: z.optional(text),
};

const entity = z.strictObject({
  name: text,
  description: note,
  fields: z._default(
    z.array(
      z.strictObject({
        name: text,
        type: choice(["string", "number", "boolean", "date", "reference"]),
        required: z._default(z.boolean(), false),
        description: note,
      }),
    ),
    [],
  ),
  relationships: z._default(
    z.array(z.strictObject({ target: text, type: choice(["has_many", "has_one", "belongs_to"]) })),
    [],
  ),
});

const textOrList = z.optional(z.union([z.string(), z.array(z.string())]));
const action = z.strictObject({
  name: text,
  actor: note,
  input: textOrList,
  output: textOrList,
  side_effects: textOrList,
});

const layer = z.optional(
  z.strictObject({ description: note, directories: texts, responsibilities: texts, cannot_access: texts }),
);
const layerFields = { presentation: layer, logic: layer, data: layer };

const architecture = z.strictObject({
  pattern: note,
  layers: z.optional(z.strictObject(layerFields)),
  layer_communication: z.optional(
    z.strictObject({ presentation_to_logic: note, logic_to_data: note, data_format: note }),
  ),
});

const sharedFields = {
  format: z.optional(z.literal(SPEC_FORMAT)),
  version: z.optional(z.coerce.number()),
  created: note,
  interview_ref: z.optional(text),
  /** Why this version differs from the one before. */
  changes: texts,
  approved: z._default(z.boolean(), false),
  constraints: z.strictObject({ must: someTexts, must_not: someTexts, should: texts }),
  notes: textOrList,
};

export const fullSpec = z.strictObject({
  ...sharedFields,
  goal: z.strictObject({ summary: text, detail: note, non_goals: texts }),
  acceptance_criteria: z.array(z.strictObject({ ...criterionFields, complexity })).check(z.minLength(2)),
  ontology: z.strictObject({
    entities: z.array(entity).check(z.minLength(1)),
    actions: z._default(z.array(action), []),
  }),
  scope: z.strictObject({ mvp: someTexts, future: texts }),
  architecture: z.optional(architecture),
  tech_decisions: z._default(
    z.array(z.strictObject({ decision: text, reason: text, alternatives_considered: texts })),
    [],
  ),
});

export const minimalSpec = z.strictObject({
  ...sharedFields,
  goal: text,
  acceptance_criteria: z
    .array(z.strictObject({ ...criterionFields, complexity: z._default(complexity, "low") }))
    .check(z.minLength(2)),
  scope: z.optional(z.strictObject({ out_of_scope: texts })),
  layer: note,
});

/** What a spec says. A minimal spec is read into the same shape, with no entities. */
export type SpecContent = z.output<typeof fullSpec>;
export type Criterion = SpecContent["acceptance_criteria"][number];
export type Entity = z.output<typeof entity>;

export function widen({ goal, scope, layer: _, ...rest }: z.output<typeof minimalSpec>): SpecContent {
  return {
    ...rest,
    goal: { summary: goal, non_goals: scope?.out_of_scope ?? [] },
    ontology: { entities: [], actions: [] },
    scope: { mvp: [], future: [] },
    tech_decisions: [],
  };
}
