import { GATE_IDS, type GateId } from "../../project/config/gates.ts";
import type { Config } from "../../project/config/index.ts";
import { workflowGates } from "../workflow/gates.ts";
import { deps } from "./deps/index.ts";
import type { Gate } from "./gate.ts";
import { mutation } from "./mutation/index.ts";
import { secrets } from "./secrets.ts";
import { security } from "./security/index.ts";
import { sourceGates } from "./source-gates.ts";
import { structure } from "./structure.ts";

const GATES: readonly Gate[] = [secrets, structure, security, deps, mutation, ...sourceGates, ...workflowGates];

/** These gates, each once and in the order of reports. */
export function gatesWithIds(ids: readonly GateId[]): Gate[] {
  return GATE_IDS.filter((id) => ids.includes(id)).flatMap((id) => GATES.filter((gate) => gate.id === id));
}

export function enabledGateIds(config: Config): GateId[] {
  return GATE_IDS.filter((id) => (config.gates[id] ?? "off") !== "off");
}
