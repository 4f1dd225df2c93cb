import * as z from "zod/mini";
import { described } from "../schema.ts";

const nonEmpty = z.string().check(z.minLength(1));
const globs = z._default(z.array(nonEmpty), []);

/** One application's layers, as globs from the repository's root. */
const layerSet = z.strictObject({
  presentation: globs,
  logic: globs,
  data: globs,
  /** Files in no layer: anything may import them, and they may import anything. */
  except: z.optional(z.array(nonEmpty)),
  /** Presentation may go straight to data. Imports that point back up are still findings. */
  optionalLogic: z.optional(z.boolean()),
});

/** Files that match the glob `from` may not import the packages, modules or paths in `forbid`. */
export const boundaryRule = z.strictObject({
  from: nonEmpty,
  forbid: z.array(nonEmpty),
  reason: z.string(),
  /** Only files that start with this directive, such as "use client". */
  directive: z.optional(nonEmpty),
  /** Files under `from` that the rule leaves alone. */
  except: z.optional(z.array(nonEmpty)),
});

export const LAYERS = ["presentation", "logic", "data"] as const;

export type Layer = (typeof LAYERS)[number];
export type LayerSet = z.output<typeof layerSet>;
export type BoundaryRule = z.output<typeof boundaryRule>;

export const COMPLEXITY_LIMITS = { functionLines: 80, parameters: 5, fileLines: 500, depth: 5 };
export const PERFORMANCE_LIMITS = { fileKb: 100, dependencies: 50, bundleKb: 500, parentSteps: 5 };

export type ComplexityLimits = typeof COMPLEXITY_LIMITS;
export type PerformanceLimits = typeof PERFORMANCE_LIMITS;

const limit = z.optional(z.int().check(z.minimum(1)));

export const architectureFields = {
  layers: described(
    "For the layers gate, one entry per application. Imports go presentation -> logic -> data, one step at a time.",
    z._default(z.array(layerSet), []),
  ),
  boundaries: described(
    "Forbidden imports for the boundaries gate: from, forbid and reason.",
    z._default(z.array(boundaryRule), []),
  ),
  complexity: described(
    "Limits for the complexity gate: functionLines, parameters, fileLines and depth.",
    z.optional(z.strictObject({ functionLines: limit, parameters: limit, fileLines: limit, depth: limit })),
  ),
  performance: described(
    "Limits for the performance gate: fileKb, dependencies, bundleKb and parentSteps.",
    z.optional(z.strictObject({ fileKb: limit, dependencies: limit, bundleKb: limit, parentSteps: limit })),
  ),
};
