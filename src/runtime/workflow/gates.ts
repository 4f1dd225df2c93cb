import type { Gate } from "../gates/gate.ts";

const spec: Gate = {
  id: "spec",
  summary: "Specs are complete, and a frozen one has not changed",
  start: (context) => ({
    async finish() {
      const { checkSpecs } = await import("./spec/check.ts");
      return checkSpecs(context);
    },
  }),
};

export const workflowGates: Gate[] = [spec];
