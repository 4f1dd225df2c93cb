import { describeError } from "../../project/errors.ts";
import { appendEvent } from "../../project/event-log.ts";
import { CLI } from "../../project/paths.ts";
import { setApproval } from "../gates/accept/approval.ts";
import { type Action, type Refusal, type Review, review, SELF_APPROVAL } from "../guard/index.ts";
import type { Adapter } from "./adapters/adapter.ts";
import { adapterForCaller } from "./adapters/index.ts";
import { checkpointCall } from "./checkpoint.ts";
import { type Payload, parsePayload, sessionIdOf } from "./payload.ts";
import { probeToken } from "./probe-token.ts";
import { codeOf, describeAction, fingerprintOf, recordRefusal, usePass } from "./refusals.ts";
import { actionsOf } from "./tools.ts";

const NO_WAY_TO_ASK = "This needs a person's approval, which cannot be asked for here.";

interface ReviewedCall extends Review {
  actions: readonly Action[];
  client: string;
  session: string;
  canAsk: boolean;
}

/** The guard's answer to a tool call, in the caller's dialect. It never throws, and never allows on an error. */
export async function preTool(registered: Adapter, root: string, readInput: () => string): Promise<object | undefined> {
  let adapter: Adapter | undefined = registered;
  let payload: Payload = {};

  try {
    payload = parsePayload(readInput());
    adapter = adapterForCaller(registered, "pre-tool", payload, root);
    if (!adapter) return undefined;

    const actions = actionsOf(adapter.toolCall(payload));
    if (actions.length === 0) return adapter.allowed;

    const caller = { client: adapter.id, session: sessionIdOf(payload), canAsk: adapter.canAsk(payload) };
    const call = { ...review(actions, root), ...caller, actions };
    const refusal = probeToken(process.env) ? call.refused?.refusal : await decide(call);
    return refusal ? refuse(adapter, payload, refusal) : adapter.allowed;
  } catch (error) {
    const reason = `The harness guard could not judge this call: ${describeError(error)}`;
    return refuse(adapter ?? registered, payload, { decision: "ask", rule: "unreadable", reason });
  }
}

async function decide(call: ReviewedCall): Promise<Refusal | undefined> {
  const { root, actions, refused, canAsk } = call;
  const hasPass = (): boolean => usePass(root, fingerprintOf(actions));
  const isPassed = refused !== undefined && refused.refusal.rule !== SELF_APPROVAL && hasPass();

  // A call that is asked about gets its checkpoint too, since no hook runs between a person's yes and the call.
  const mayRun = !refused || isPassed || (canAsk && refused.refusal.decision === "ask");
  const unsaved = mayRun ? await checkpoint(call) : undefined;
  if (mayRun && call.reaches.length > 0 && actions.some(({ kind }) => kind === "shell")) {
    setApproval(root, refused && { rule: refused.refusal.rule, command: describeAction(refused.action, root) });
  }
  if (isPassed) return undefined;

  if (refused) return recorded(call, refused.action, refused.refusal);
  return unsaved && actions[0] && !hasPass() ? recorded(call, actions[0], unsaved) : undefined;
}

async function checkpoint({ root, actions, reaches, policy, session }: ReviewedCall): Promise<Refusal | undefined> {
  if (reaches.length === 0 || !policy.checkpoints) return undefined;

  const reason = `before ${[...new Set(actions.map((action) => describeAction(action, root)))].join(", ")}`;
  return checkpointCall(reaches, { session, reason }, policy.checkpoints);
}

/** Logs the refusal, and adds to it how a person can overrule it. */
function recorded({ root, policy, actions, client, session }: ReviewedCall, action: Action, refusal: Refusal): Refusal {
  const { decision, rule } = refusal;
  const fingerprint = fingerprintOf(actions);
  const code = rule === SELF_APPROVAL ? null : codeOf(fingerprint);
  const command = describeAction(action, root);

  if (policy.record) {
    const subject = "path" in action ? action.path : command;
    appendEvent(root, "guard", { client, session, kind: action.kind, subject, decision, rule });
  }

  const isLogged = recordRefusal(root, {
    code,
    decision,
    rule,
    command,
    cwd: action.cwd,
    client,
    session,
    fingerprint,
  });
  if (!isLogged || code === null) return refusal;

  const wayOut = `If it is needed, the user can let this one call through with \`${CLI} allow ${code}\`.`;
  return { ...refusal, reason: `${refusal.reason}\n${wayOut}` };
}

function refuse(adapter: Adapter, payload: Payload, { decision, reason }: Refusal): object {
  if (decision === "deny" || adapter.canAsk(payload)) return adapter.refuseTool(decision, reason);
  return adapter.refuseTool("deny", `${reason}\n${NO_WAY_TO_ASK}`);
}
