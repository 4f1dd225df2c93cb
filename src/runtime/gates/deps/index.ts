import type { Gate } from "../gate.ts";
import { auditDependencies } from "./audit.ts";

export const deps: Gate = {
  id: "deps",
  summary: "No dependency with a known vulnerability",
  slow: true,
  start: (context) => ({ finish: () => auditDependencies(context) }),
};
