import type { Severity } from "../../../project/config/gates.ts";

const IMPACT = { H: 0.56, L: 0.22, N: 0 };
const WEIGHTS: Record<string, Record<string, number>> = {
  AV: { N: 0.85, A: 0.62, L: 0.55, P: 0.2 },
  AC: { L: 0.77, H: 0.44 },
  PR: { N: 0.85, L: 0.62, H: 0.27 },
  UI: { N: 0.85, R: 0.62 },
  C: IMPACT,
  I: IMPACT,
  A: IMPACT,
};
const WEIGHTS_WITH_CHANGED_SCOPE: typeof WEIGHTS = { ...WEIGHTS, PR: { N: 0.85, L: 0.68, H: 0.5 } };

/** The rating of a CVSS 3 vector, by the specification's base score. cargo audit reports the vector alone. */
export function severityOfVector(vector: string | null | undefined): Severity | undefined {
  if (!vector?.startsWith("CVSS:3.")) return undefined;

  const metrics = Object.fromEntries(vector.split("/").map((metric) => metric.split(":")));
  const changed = metrics.S === "C";
  const weight = (name: string): number => (changed ? WEIGHTS_WITH_CHANGED_SCOPE : WEIGHTS)[name]?.[metrics[name]] ?? 0;

  const loss = 1 - (1 - weight("C")) * (1 - weight("I")) * (1 - weight("A"));
  const impact = changed ? 7.52 * (loss - 0.029) - 3.25 * (loss - 0.02) ** 15 : 6.42 * loss;
  const ease = 8.22 * weight("AV") * weight("AC") * weight("PR") * weight("UI");
  const score = impact <= 0 ? 0 : Math.ceil((changed ? 1.08 : 1) * (impact + ease) * 10) / 10;

  if (score >= 7) return score >= 9 ? "critical" : "high";
  return score >= 4 ? "moderate" : "low";
}
