import * as z from "zod/mini";
import { described } from "../schema.ts";

const price = z.number().check(z.gte(0));

const modelPrices = z.strictObject({
  input: price,
  output: price,
  cacheRead: z.optional(price),
  cacheWrite: z.optional(price),
});

export const proFields = {
  prices: described(
    "US dollars per million tokens for each model: input, output, cacheRead and cacheWrite.",
    z.optional(z.record(z.string(), modelPrices)),
  ),
  blendedPrice: described("US dollars per million tokens that have no other price.", z.optional(price)),
  exportTraces: described(
    "Run `export otlp` whenever an agent stops. The destination comes from the environment.",
    z.optional(z.boolean()),
  ),
};
