import * as z from "zod/mini";
import { choice, described } from "../schema.ts";

export const DEFAULT_GATE_IDS = ["secrets", "layers", "boundaries", "structure", "spec", "security", "deps"] as const;
export const GATE_IDS = [...DEFAULT_GATE_IDS, "mutation", "complexity", "performance", "ai-antipatterns"] as const;
export const GATE_MODES = ["block", "warn", "off"] as const;

export type GateId = (typeof GATE_IDS)[number];
export type GateMode = (typeof GATE_MODES)[number];

/** Files that match `pattern` must also match one of `mustBeIn`. All are globs from the repository's root. */
export const structureRule = z.strictObject({ pattern: z.string(), mustBeIn: z.array(z.string()), reason: z.string() });

export const gateFields = {
  gates: described(
    "Each gate is block, warn or off. A gate that is not listed is off.",
    z._default(z.partialRecord(z.enum(GATE_IDS), choice(GATE_MODES)), () =>
      Object.fromEntries(DEFAULT_GATE_IDS.map((id) => [id, "block" as const])),
    ),
  ),
  structure: described(
    "Placement rules for the structure gate: pattern, mustBeIn and reason.",
    z._default(z.array(structureRule), []),
  ),
};
