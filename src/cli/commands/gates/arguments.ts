import { GATE_IDS, type GateId } from "../../../project/config/gates.ts";
import { HarnessError } from "../../../project/errors.ts";

/** Gate names as typed: apart or joined by commas, in any letter case. */
export function parseGateIds(words: readonly string[]): GateId[] {
  const names = words.flatMap((word) => word.split(",")).filter((name) => name !== "");

  return names.map((name) => {
    const id = GATE_IDS.find((each) => each === name.trim().toLowerCase());
    if (id) return id;

    throw new HarnessError(`"${name}" is not a gate`, { remedy: `The gates are ${GATE_IDS.join(", ")}.` });
  });
}
