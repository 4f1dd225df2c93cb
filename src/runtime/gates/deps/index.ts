import { GATE_SUMMARIES } from "../choices.ts";
import type { Gate } from "../gate.ts";

export const deps: Gate = {
  id: "deps",
  summary: GATE_SUMMARIES.deps,
  slow: true,
  start: (context) => ({ finish: async () => (await import("./audit.ts")).auditDependencies(context) }),
};
