import type { Gate } from "../gate.ts";

export const mutation: Gate = {
  id: "mutation",
  summary: "Tests catch deliberate faults (Stryker, mutmut)",
  slow: true,
  start: (context) => ({ finish: async () => (await import("./score.ts")).scoreMutants(context) }),
};
