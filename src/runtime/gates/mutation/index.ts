import type { Gate } from "../gate.ts";
import { scoreMutants } from "./score.ts";

export const mutation: Gate = {
  id: "mutation",
  summary: "Tests catch deliberate faults (Stryker, mutmut)",
  slow: true,
  start: (context) => ({ finish: () => scoreMutants(context) }),
};
