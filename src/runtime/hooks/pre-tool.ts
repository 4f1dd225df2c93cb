import { describeError } from "../../project/errors.ts";
import { appendEvent } from "../../project/event-log.ts";
import { type Action, judge, loadPolicy, type Policy, repairPolicy, type Verdict } from "../guard/index.ts";
import { redactSecrets } from "../secrets/index.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { adapterForCaller } from "./adapters/index.ts";
import { type Payload, parsePayload, sessionIdOf } from "./payload.ts";
import { probeToken } from "./probe-token.ts";
import { actionsOf } from "./tools.ts";

type Refusal = Exclude<Verdict, { decision: "allow" }>;

const MAX_RECORDED_CHARACTERS = 2000;
const NO_WAY_TO_ASK = "This needs a person's approval, which cannot be asked for here. Ask the user to do it.";

/** The guard's answer to a tool call, in the caller's dialect. It never throws, and never allows on an error. */
export function preTool(registered: Adapter, root: string, readInput: () => string): object | undefined {
  let adapter: Adapter | undefined = registered;
  let payload: Payload = {};

  try {
    payload = parsePayload(readInput());
    adapter = adapterForCaller(registered, "pre-tool", payload, root);
    if (!adapter) return undefined;

    const refusal = judgeCall(adapter, payload, root);
    return refusal ? refuse(adapter, payload, refusal) : adapter.allowed;
  } catch (error) {
    const reason = `The harness guard could not judge this call: ${describeError(error)}`;
    return refuse(adapter ?? registered, payload, { decision: "ask", rule: "unreadable", reason });
  }
}

/** The gravest verdict on anything that the call does. */
function judgeCall(adapter: Adapter, payload: Payload, root: string): Refusal | undefined {
  const actions = actionsOf(adapter.toolCall(payload));
  if (actions.length === 0) return undefined;

  const policy = policyOf(root);
  const refused = actions.flatMap((action) => {
    const verdict = judge(action, { root, policy });
    return verdict.decision === "allow" ? [] : [{ action, verdict }];
  });

  const gravest = refused.find(({ verdict }) => verdict.decision === "deny") ?? refused[0];
  if (gravest && policy.record && probeToken(process.env) === undefined) {
    const { action, verdict } = gravest;
    appendEvent(root, "guard", {
      client: adapter.id,
      session: sessionIdOf(payload),
      kind: action.kind,
      subject: subjectOf(action),
      decision: verdict.decision,
      rule: verdict.rule,
    });
  }
  return gravest?.verdict;
}

function policyOf(root: string): Policy {
  try {
    return loadPolicy(root);
  } catch (error) {
    return repairPolicy(error);
  }
}

function subjectOf(action: Action): string {
  return redactSecrets(action.kind === "shell" ? action.command : action.path).slice(0, MAX_RECORDED_CHARACTERS);
}

function refuse(adapter: Adapter, payload: Payload, { decision, reason }: Refusal): object {
  if (decision === "deny" || adapter.canAsk(payload)) return adapter.refuseTool(decision, reason);
  return adapter.refuseTool("deny", `${reason}\n${NO_WAY_TO_ASK}`);
}
