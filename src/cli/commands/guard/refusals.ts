import * as z from "zod/mini";
import { agentAtWork } from "../../../ecosystem/clients/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { shorten } from "../../../project/text.ts";
import { grantPass, PASS_MINUTES, type RefusedCall, readRefusals } from "../../../runtime/hooks/refusals.ts";
import { actWith, addCommand, jsonFlag, printAnswer, toggle } from "../../command.ts";
import { printable } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { rootOf } from "./undo.ts";
import { localTime, newestRows, ROWS_SHOWN } from "./undo-text.ts";

const RULE_WIDTH = 24;
const COMMAND_WIDTH = 60;

const logFlags = z.object({
  all: toggle(`show every entry, and not only the newest ${ROWS_SHOWN}`),
  json: jsonFlag,
});

export const logCommand: Registrar = (program, context) => {
  const summary = "List what the guard refused or asked about, newest first";
  const command = addCommand(program, GROUPS.enforce, "log", summary);

  actWith(command, context, logFlags, ({ all, json }) => {
    const calls = readRefusals(rootOf(context));
    printAnswer({ json: { entries: calls.map(entryOf) }, text: logText(calls, all) }, json);
  });
};

export const allowCommand: Registrar = (program, context) => {
  const command = addCommand(program, GROUPS.enforce, "allow", "Let one refused call through, once; for people only");
  command.argument("<code>", "the code in the refusal, or from `log`");

  actWith(command, context, z.object({ json: jsonFlag }), ({ json }, [code = ""]) => {
    // The guard refuses this command. This catches it inside a script that the guard cannot read.
    const agent = agentAtWork(process.env);
    if (agent) {
      throw new HarnessError(`only a person may allow a call, and this shell is ${agent.title}'s`, {
        remedy: "Run the command in a terminal of your own.",
      });
    }

    const call = grantPass(rootOf(context), code);
    const allowed = `Allowed once, within ${PASS_MINUTES} minutes, in ${printable(call.cwd)}:`;
    const text = `${allowed}\n\n  ${printable(call.command)}\n\nTell the agent to try it again, unchanged.`;
    printAnswer({ json: { allowed: entryOf(call) }, text }, json);
  });
};

function entryOf({ version: _, fingerprint: __, ...entry }: RefusedCall): object {
  return entry;
}

function logText(calls: readonly RefusedCall[], all = false): string {
  if (calls.length === 0) return "The guard has refused nothing in this clone.";

  const rows = calls.map(({ time, code, decision, rule, command }) => [
    localTime(time),
    code ?? "",
    decision,
    shorten(printable(rule), RULE_WIDTH),
    shorten(printable(command), COMMAND_WIDTH),
  ]);
  return newestRows(["Time", "Code", "Verdict", "Rule", "Call"], rows, all);
}
