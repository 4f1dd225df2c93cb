import { checkSpecs } from "../workflow/spec/check.ts";
import type { Gate } from "./gate.ts";

export const spec: Gate = {
  id: "spec",
  summary: "Specs are complete, and frozen ones unchanged",
  start: (context) => ({ finish: async () => checkSpecs(context) }),
};
