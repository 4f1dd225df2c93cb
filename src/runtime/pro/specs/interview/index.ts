import path from "node:path";
import { HarnessError } from "../../../../project/errors.ts";
import { CLI } from "../../../../project/paths.ts";
import { slug } from "../../../../project/record-files.ts";
import { inspectSpec, listSpecFiles, lookUpSpec } from "../../../specs/read.ts";
import { type Ambiguity, measureAmbiguity } from "./ambiguity.ts";
import { type Interview, interviewTopics, kindOfProject, readInterview } from "./store.ts";

export interface Score extends Ambiguity {
  topic: string;
  /** Absent when nobody was interviewed, which leaves everything open. */
  interview?: string;
}

/** Every topic that has an interview or a spec. */
export function listTopics(root: string): string[] {
  return [...new Set([...interviewTopics(root), ...listSpecFiles(root).map(({ topic }) => slug(topic))])].sort();
}

function topicOf(root: string, reference: string | undefined): string {
  const topics = listTopics(root);
  if (reference === undefined && topics.length === 1) return topics[0] as string;

  const topic = reference && slug(lookUpSpec(root, reference)?.topic ?? reference);
  if (topic && topics.includes(topic)) return topic;

  const missed = reference === undefined ? "there are several topics" : `there is no topic "${reference}"`;
  throw new HarnessError(topics.length === 0 ? "there are no interviews yet" : missed, {
    remedy: topics.length === 0 ? `Start one with \`${CLI} interview <topic>\`.` : `Name one of: ${topics.join(", ")}.`,
  });
}

/** The interview that a spec's `interview_ref` names, or else the one on its topic. */
export function findInterview(root: string, reference?: string): { topic: string; interview?: Interview } {
  const topic = topicOf(root, reference);
  const file = lookUpSpec(root, reference ?? topic);
  const named = file && inspectSpec(root, file.path).spec?.content.interview_ref;
  const interview = named ? readInterview(root, path.parse(named).name) : undefined;
  return { topic, interview: interview ?? readInterview(root, topic) };
}

/** `reference` is a topic or a spec. With none, it is the only topic there is. */
export function scoreTopic(root: string, reference?: string): Score {
  const { topic, interview } = findInterview(root, reference);
  const ambiguity = measureAmbiguity(interview ?? { kind: kindOfProject(root), answers: [] });
  return { topic, interview: interview?.path, ...ambiguity };
}

/** The topic whose interview an answer belongs in: the one that is scored, or else a new one. */
export function interviewTopic(root: string, reference?: string): string {
  if (reference !== undefined && !lookUpSpec(root, reference)) return reference;

  const { topic, interview } = findInterview(root, reference);
  return interview?.topic ?? topic;
}
