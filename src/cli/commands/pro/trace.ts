import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { appendEventOrFail } from "../../../project/event-log.ts";
import { counted } from "../../../project/text.ts";
import { optional, text } from "../../../runtime/records/fields.ts";
import { type TraceFields, traceSchema } from "../../../runtime/records/schemas.ts";
import { verifyChain } from "../../../runtime/records/traces/chain.ts";
import { scoreContext } from "../../../runtime/records/traces/context.ts";
import { findTrace } from "../../../runtime/records/traces/history.ts";
import { addTrace, storyWarning } from "../../../runtime/records/traces/record.ts";
import { fileCheck, scoreTier, type TierScore } from "../../../runtime/records/traces/tiers.ts";
import { type Answer, answerWith, NO_FLAGS } from "../../command.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";
import { addView } from "./query.ts";
import { fieldsText } from "./tables.ts";

const PHASE_ACTIONS = ["start", "end", "pass", "fail"];

function tierText(id: string, { tier, required, missing }: TierScore): string {
  const next = missing.length === 0 ? "" : ` Tier ${tier + 1} needs: ${missing.join(", ")}.`;
  return `${id} is at tier ${tier}, and has to reach ${required}.${next}`;
}

function record(root: string, fields: TraceFields): Answer {
  const trace = addTrace(root, fields);
  const score = scoreTier(trace, fileCheck(root));
  const warning = storyWarning(root, trace);
  return { json: { ...trace, score, warning }, text: [tierText(trace.id, score), warning ?? []].flat().join("\n") };
}

export const traceRecordCommand: Registrar = (program, context) => {
  const trace = proCommand(program, "trace", "Record work that has no handoff, and score and verify traces");
  answerWith(trace, context, traceSchema, ({ root }, fields) => record(root, fields));

  addView(trace.command("list"), context, "traces");

  const score = trace.command("score [id]").description("Compare a trace's tier with what its lane needs");
  answerWith(score, context, NO_FLAGS, (project, _, [id]) => {
    const found = findTrace(project, id);
    const result = scoreTier(found, fileCheck(project.root));
    return { json: { id: found.id, ...result }, text: tierText(found.id, result), ok: result.ok };
  });

  const reading = trace.command("context [id]").description("Compare what a trace read with what it had to read");
  answerWith(reading, context, NO_FLAGS, (project, _, [id]) => {
    const found = findTrace(project, id);
    const result = scoreContext(project.root, found);

    const { ok, phase, lane, must, should, overRead } = result;
    const met = [...must.met, ...should.met];
    const lines = { id: found.id, phase, lane, met, "must read": must.missing, "should read": should.missing };
    return { json: { id: found.id, ...result }, text: fieldsText({ ...lines, "over-read": overRead }), ok };
  });

  const verify = trace.command("verify").description("Check that no trace was changed or removed");
  answerWith(verify, context, NO_FLAGS, ({ root }) => {
    const report = verifyChain(root);

    const { ok, checked, heads, broken } = report;
    const intact = `The chain of ${counted(checked, "trace")} is intact. It ends in ${heads.join(", ")}.`;
    const found = broken ? `The chain is broken at ${broken.id}: ${broken.reason}.` : intact;
    return { json: report, text: ok && checked === 0 ? "There are no traces to check." : found, ok };
  });

  const phase = trace.command("phase <name> <action>").description(`Mark a phase: ${PHASE_ACTIONS.join(", ")}`);
  answerWith(phase, context, z.object({ spec: optional("its spec's topic", text) }), ({ root }, { spec }, args) => {
    const [name, action = ""] = args.map((word) => word.trim().toLowerCase());
    if (!name) throw new HarnessError("a phase needs a name");
    if (!PHASE_ACTIONS.includes(action)) throw new HarnessError(`the action is one of: ${PHASE_ACTIONS.join(", ")}`);

    const event = { phase: name, action, spec };
    appendEventOrFail(root, "phase", event);
    return { json: event, text: `Recorded ${name}: ${action}.` };
  });
};
