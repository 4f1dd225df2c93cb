import { GATE_SUMMARIES } from "../choices.ts";
import type { Gate } from "../gate.ts";

export const mutation: Gate = {
  id: "mutation",
  summary: GATE_SUMMARIES.mutation,
  slow: true,
  start: (context) => ({ finish: async () => (await import("./score.ts")).scoreMutants(context) }),
};
