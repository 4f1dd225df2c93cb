import type { Gate } from "../gate.ts";

export const deps: Gate = {
  id: "deps",
  summary: "No dependency with a known vulnerability",
  slow: true,
  start: (context) => ({ finish: async () => (await import("./audit.ts")).auditDependencies(context) }),
};
