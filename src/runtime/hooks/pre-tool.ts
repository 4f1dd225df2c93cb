import { describeError } from "../../project/errors.ts";
import { type Refusal, review } from "../guard/index.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { adapterForCaller } from "./adapters/index.ts";
import { type Payload, parsePayload, sessionIdOf } from "./payload.ts";
import { probeToken } from "./probe-token.ts";
import { actionsOf } from "./tools.ts";

const NO_WAY_TO_ASK = "This needs a person's approval, which cannot be asked for here. Ask the user to do it.";

/** The guard's answer to a tool call, in the caller's dialect. It never throws, and never allows on an error. */
export function preTool(registered: Adapter, root: string, readInput: () => string): object | undefined {
  let adapter: Adapter | undefined = registered;
  let payload: Payload = {};

  try {
    payload = parsePayload(readInput());
    adapter = adapterForCaller(registered, "pre-tool", payload, root);
    if (!adapter) return undefined;

    const actions = actionsOf(adapter.toolCall(payload));
    const caller = probeToken(process.env) ? undefined : { client: adapter.id, session: sessionIdOf(payload) };
    const refusal = actions.length > 0 && review(actions, root, caller);
    return refusal ? refuse(adapter, payload, refusal) : adapter.allowed;
  } catch (error) {
    const reason = `The harness guard could not judge this call: ${describeError(error)}`;
    return refuse(adapter ?? registered, payload, { decision: "ask", rule: "unreadable", reason });
  }
}

function refuse(adapter: Adapter, payload: Payload, { decision, reason }: Refusal): object {
  if (decision === "deny" || adapter.canAsk(payload)) return adapter.refuseTool(decision, reason);
  return adapter.refuseTool("deny", `${reason}\n${NO_WAY_TO_ASK}`);
}
