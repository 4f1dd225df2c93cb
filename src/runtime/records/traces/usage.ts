import type { Config } from "../../../project/config/index.ts";
import { sum } from "../measures.ts";

const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;

/** The four kinds do not overlap: `input` is what no cache held or took. */
export type Tokens = Record<(typeof TOKEN_KINDS)[number], number>;

/** Tokens by model. */
export type Usage = Record<string, Tokens>;

export type Prices = Pick<Config, "prices" | "blendedPrice">;

export function tokensFrom(count: (kind: keyof Tokens) => number): Tokens {
  return {
    input: count("input"),
    output: count("output"),
    cacheRead: count("cacheRead"),
    cacheWrite: count("cacheWrite"),
  };
}

export function totalTokens(usage: Usage): number {
  return sum(Object.values(usage).map((tokens) => sum(Object.values(tokens))));
}

/** What was used between two running totals. */
export function usageSince(now: Usage, before: Usage): Usage {
  const differences = Object.entries(now).map(([model, tokens]): [string, Tokens] => [
    model,
    tokensFrom((kind) => Math.max(0, tokens[kind] - (before[model]?.[kind] ?? 0))),
  ]);
  return Object.fromEntries(differences.filter(([, tokens]) => Object.values(tokens).some((count) => count > 0)));
}

const RELEASE_DATE = /-\d{4}-?\d\d-?\d\d$/;

/** US dollars, or null when the tokens or any of their prices are unknown. */
export function costOf(run: { usage?: Usage; tokens?: number }, { prices = {}, blendedPrice }: Prices): number | null {
  const blended = blendedPrice ?? Number.NaN;
  const byModel = Object.entries(run.usage ?? {}).map(([model, tokens]) => {
    const price = prices[model] ?? prices[model.replace(RELEASE_DATE, "")];
    return sum(TOKEN_KINDS.map((kind) => tokens[kind] && tokens[kind] * (price?.[kind] ?? blended)));
  });

  const millionths = run.usage ? sum(byModel) : (run.tokens ?? Number.NaN) * blended;
  return Number.isNaN(millionths) ? null : millionths / 1e6;
}
