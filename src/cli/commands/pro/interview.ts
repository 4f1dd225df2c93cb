import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import { ITEMS, KINDS } from "../../../runtime/pro/specs/interview/checklist.ts";
import { interviewTopic, scoreTopic } from "../../../runtime/pro/specs/interview/index.ts";
import { updateInterview } from "../../../runtime/pro/specs/interview/store.ts";
import { decimal, oneOf, optional, optionalWord, text } from "../../../runtime/records/fields.ts";
import { answerWith } from "../../command.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";
import { ambiguityText } from "./spec-text.ts";

const flags = z.object({
  item: optional("the item of the checklist that is answered, such as goal.user", oneOf(ITEMS)),
  answer: optional("what the user said", text),
  clarity: optional("1 for a concrete answer (the default), 0.5 for a vague or assumed one, 0 for none", decimal(0, 1)),
  question: optional("the question, if it was not the checklist's", text),
  kind: optionalWord(KINDS),
});

export const interviewCommand: Registrar = (program, context) => {
  const command = proCommand(program, "interview [topic]", "Start or resume an interview, or record an answer in it");

  answerWith(command, context, flags, ({ root }, { kind, ...given }, [typed]) => {
    const { item, answer, clarity = 1, question } = given;
    if (Object.values(given).some((value) => value !== undefined) && !(item && answer)) {
      throw new HarnessError("an answer needs both --item and --answer", {
        remedy: `For example: ${CLI} interview <topic> --item goal.user --answer "<what the user said>"`,
      });
    }

    const topic = interviewTopic(root, typed);
    updateInterview(root, topic, { kind, answer: item && answer ? { item, question, answer, clarity } : undefined });

    const score = scoreTopic(root, topic);
    return { json: score, text: ambiguityText(score, item) };
  });
};
