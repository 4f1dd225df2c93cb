import * as z from "zod/mini";
import { described } from "../schema.ts";

const globs = z._default(z.array(z.string()), []);

/** One application's layers, as globs from the repository's root. */
export const layerSet = z.strictObject({ presentation: globs, logic: globs, data: globs });

/** Files that match the glob `from` may not import the packages, modules or paths in `forbid`. */
export const boundaryRule = z.strictObject({ from: z.string(), forbid: z.array(z.string()), reason: z.string() });

export const architectureFields = {
  layers: described(
    "For the layers gate, one entry per application. Imports go presentation -> logic -> data, one step at a time.",
    z._default(z.array(layerSet), []),
  ),
  boundaries: described(
    "Forbidden imports for the boundaries gate: from, forbid and reason.",
    z._default(z.array(boundaryRule), []),
  ),
};
