import { existsSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "../../project/errors.ts";
import { CLI, isDeviceName, PATHS } from "../../project/paths.ts";
import { type Defect, slug, today, writeRecord } from "../../project/record-files.ts";
import { readText } from "../../project/text.ts";
import { parseYaml } from "../../project/yaml.ts";
import { readLedger, stampSpec, tampering } from "./ledger.ts";
import { type SpecFile, specFileAt } from "./parse.ts";
import { inspectSpec, lookUpSpec } from "./read.ts";
import { specTemplate } from "./template.ts";

const MAX_TOPIC_LENGTH = 60;

export interface NewSpec extends SpecFile {
  /** The frozen version that it was copied from. */
  from?: string;
}

/** The topic that someone typed after `command`, as it is spelled in file names. */
export function topicName(typed: string, command: string): string {
  const topic = slug(typed);
  if (isDeviceName(topic)) {
    throw new HarnessError(`Windows keeps the name "${topic}" for a device, and could not check out this repository`, {
      remedy: `Add a word, as in: ${CLI} ${command} ${topic}-feature`,
    });
  }
  if (topic !== "" && topic.length <= MAX_TOPIC_LENGTH) return topic;

  throw new HarnessError(`a topic is a name of 1 to ${MAX_TOPIC_LENGTH} letters or digits`, {
    remedy: `For example: ${CLI} ${command} password-reset`,
  });
}

/** Starts a topic, or the version after its last frozen one. */
export function createSpec(root: string, name: string, form: "full" | "minimal"): NewSpec {
  const known = lookUpSpec(root, name);
  const previous = known && lookUpSpec(root, known.topic);
  const topic = previous?.topic ?? topicName(name, "spec new");

  const version = (previous?.version ?? 0) + 1;
  const file = `${PATHS.specs}/${topic}/v${version}.yaml`;
  const hasSchema = existsSync(path.join(root, ".harness", "spec.schema.json"));
  writeRecord(root, file, previous ? nextVersion(root, previous) : specTemplate(form, today(), hasSchema));
  return { ...specFileAt(file), from: previous?.path };
}

function nextVersion(root: string, { path: file, topic, version }: SpecFile): string {
  const ledger = readLedger(root);
  if (!(file in ledger)) {
    throw new HarnessError(`version ${version} of ${topic} is still a draft`, {
      file,
      remedy: `Edit it, or freeze it with \`${CLI} spec freeze ${topic}\` before starting the next.`,
    });
  }

  const text = readText(path.join(root, file)) ?? "";
  const { document } = parseYaml(text, file);
  document.set("version", version + 1);
  document.set("created", today());
  document.set("approved", false);
  document.set("changes", document.createNode([`<what differs from version ${version}, and why>`]));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** What stands between a spec and its freezing. */
export function validateSpec(root: string, file: string): Defect[] {
  const { spec, defects } = inspectSpec(root, file);
  if (!spec) return defects;

  const { approved, interview_ref: interview } = spec.content;
  const add = (rule: string, key: string, message: string) =>
    defects.push({ rule, file, line: spec.lineOf([key]), message });

  if (interview !== undefined && !existsSync(path.resolve(root, interview))) {
    add("missing-reference", "interview_ref", `interview_ref names ${interview}, which does not exist`);
  }
  if (!approved) add("not-approved", "approved", "approved is not true; set it once the user agrees");
  return defects;
}

/** Freezes a spec, unless it has defects, which are returned. Freezing twice changes nothing. */
export function freezeSpec(root: string, file: string): Defect[] {
  const text = readText(path.join(root, file)) ?? "";
  const ledger = readLedger(root);
  if (file in ledger) return tampering(ledger, file, text);

  const defects = validateSpec(root, file);
  if (defects.length === 0) stampSpec(root, file, text);
  return defects;
}
