import { DEFAULT_GATE_IDS, GATE_IDS, type GateId } from "../../project/config/gates.ts";

export interface GateChoice {
  id: GateId;
  summary: string;
  /** On unless the user turns it off. The others are opt-in. */
  default: boolean;
}

export const GATE_SUMMARIES: Record<GateId, string> = {
  secrets: "No keys, tokens, passwords or .env files",
  layers: "Imports go from presentation to logic to data",
  boundaries: "No import that a path's rules forbid",
  structure: "Files sit where the project's rules put them",
  spec: "Specs are complete, and frozen ones unchanged",
  security: "No injection, unsafe deserialising or disabled protection",
  deps: "No dependency with a known vulnerability",
  mutation: "Tests catch deliberate faults (Stryker, mutmut)",
  complexity: "Functions and files stay small and shallow",
  performance: "Files, dependencies and bundles stay in budget",
  "ai-antipatterns": "No invented imports, placeholders or empty tests",
};

/** The gates as the wizard offers them. Importing this loads none of them. */
export const gateChoices: readonly GateChoice[] = GATE_IDS.map((id) => ({
  id,
  summary: GATE_SUMMARIES[id],
  default: DEFAULT_GATE_IDS.some((each) => each === id),
}));
