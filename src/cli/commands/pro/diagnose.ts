import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { readText } from "../../../project/text.ts";
import { diagnose } from "../../../runtime/pro/diagnose/index.ts";
import { optional, optionalWord, text } from "../../../runtime/records/fields.ts";
import { answerWith } from "../../command.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";

const flags = z.object({
  type: optionalWord(["gate", "test", "loop"]),
  context: optional("the output of a failure outside the harness, or a file that holds it", text),
});

export const diagnoseCommand: Registrar = (program, context) => {
  const command = proCommand(program, "diagnose", "Turn the latest failure into a report and a fix task");

  answerWith(command, context, flags, (project, { type, context: given }) => {
    const report = diagnose(project, { type, context: (given && existsSync(given) && readText(given)) || given });

    const lines = [
      `${report.summary}.`,
      `${report.hypothesis ?? "The evidence is too thin for a hypothesis."} Confidence: ${report.confidence} of 10.`,
      ...report.fixes.map(({ action, rationale }) => `- ${action} ${rationale}`),
      ...report.evidence.learnings.map((insight) => `Learned earlier: ${insight}`),
      `The fix task is ${report.task.id}, in ${report.task.path}.`,
    ];
    return { json: report, text: lines.join("\n") };
  });
};
