import { existsSync } from "node:fs";
import path from "node:path";
import { Document } from "yaml";
import * as z from "zod/mini";
import { assertKnownVersion, HarnessError } from "../../../../project/errors.ts";
import { listFiles } from "../../../../project/git.ts";
import { isRecord } from "../../../../project/json/parse.ts";
import { CLI } from "../../../../project/paths.ts";
import { listRecords, slug, today, writeRecord } from "../../../../project/record-files.ts";
import { readText } from "../../../../project/text.ts";
import { parseYaml } from "../../../../project/yaml.ts";
import { editText, parseTyped, YAML_STYLE } from "../../../records/committed/document.ts";
import { oneOf, text } from "../../../records/fields.ts";
import { redactSecrets } from "../../../secrets/index.ts";
import { languageOf } from "../../../source/scan.ts";
import { ITEMS, KINDS, type Kind } from "./checklist.ts";

const INTERVIEWS = ".harness/interviews";
const INTERVIEW_VERSION = 1;
const MAX_TOPIC_LENGTH = 60;
const CODE_FOLDER = /^(src|app|lib|components|pages)\//;

const answerSchema = z.strictObject({
  item: oneOf(ITEMS),
  question: z.optional(text),
  answer: text,
  /** The interviewer's rating. */
  clarity: z._default(z.number().check(z.gte(0), z.lte(1)), 1),
  date: z.optional(text),
});

const interviewSchema = z.strictObject({
  version: z.literal(INTERVIEW_VERSION),
  kind: oneOf(KINDS),
  answers: z._default(z.array(answerSchema), []),
});

export type Answer = z.output<typeof answerSchema>;

export interface Interview {
  topic: string;
  path: string;
  kind: Kind;
  /** Oldest first. The last answer to an item is the one that counts. */
  answers: Answer[];
}

function interviewPath(topic: string): string {
  return `${INTERVIEWS}/${slug(topic)}.yaml`;
}

export function interviewTopics(root: string): string[] {
  const files = listRecords(root, INTERVIEWS, /\.yaml$/);
  return files.map((file) => path.posix.parse(file).name).filter((topic) => files.includes(interviewPath(topic)));
}

export function readInterview(root: string, topic: string): Interview | undefined {
  const file = interviewPath(topic);
  const content = readText(path.join(root, file));
  if (content === undefined) return undefined;

  const parsed = parseYaml(content, file);
  if (isRecord(parsed.value)) assertKnownVersion(file, parsed.value.version, INTERVIEW_VERSION);

  const { kind, answers } = parseTyped(interviewSchema, parsed.value, parsed);
  return { topic: slug(topic), path: file, kind, answers };
}

/** Having a commit is no sign of code: the harness's own install is one. */
export function kindOfProject(root: string): Kind {
  const hasCode = listFiles(root).some((file) => !file.startsWith(".") && (CODE_FOLDER.test(file) || languageOf(file)));
  return hasCode ? "existing" : "new";
}

/** Starts the topic's interview if there is none, then sets its kind and adds an answer, where those are given. */
export function updateInterview(root: string, topic: string, changes: { kind?: Kind; answer?: Answer }): void {
  if (slug(topic) === "" || slug(topic).length > MAX_TOPIC_LENGTH) {
    throw new HarnessError(`a topic is a name of 1 to ${MAX_TOPIC_LENGTH} letters or digits`, {
      remedy: `For example: ${CLI} interview password-reset`,
    });
  }

  const file = interviewPath(topic);
  if (!existsSync(path.join(root, file))) {
    const blank = new Document({ version: INTERVIEW_VERSION, kind: changes.kind ?? kindOfProject(root) });
    writeRecord(root, file, blank.toString(YAML_STYLE));
  }

  const { kind, answer } = changes;
  const hasAnswers = Boolean(readInterview(root, topic)?.answers.length);
  if (!kind && !answer) return;

  editText(root, file, (content) => {
    const { document } = parseYaml(content, file);
    if (kind) document.set("kind", kind);
    if (answer && !hasAnswers) document.set("answers", document.createNode([]));
    if (answer) document.addIn(["answers"], { ...answer, answer: redactSecrets(answer.answer), date: today() });
    return document.toString(YAML_STYLE);
  });
}
