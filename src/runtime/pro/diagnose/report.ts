import { existsSync } from "node:fs";
import path from "node:path";
import type { Project } from "../../../project/config/index.ts";
import { CLI, isInside, relativeTo } from "../../../project/paths.ts";
import { counted } from "../../../project/text.ts";
import { tail } from "../../process/run.ts";
import { readDigest } from "../../records/digest.ts";
import { newId } from "../../records/ids.ts";
import { learningMentions, rateLearnings } from "../../records/learnings.ts";
import { type PhaseMetrics, phaseMetrics } from "../../records/views/phases.ts";
import type { Failure } from "./failures.ts";

interface Fix {
  action: string;
  rationale: string;
}

/** A cause that the evidence shows, and what to do about it. */
interface Lead extends Fix {
  hypothesis?: string;
}

export interface Diagnosis {
  /** The same for the same failure. */
  id: string;
  type: Failure["type"];
  summary: string;
  evidence: { failedAt?: string; output: string; locations: string[]; history?: PhaseMetrics; learnings: string[] };
  hypothesis: string | null;
  fixes: Fix[];
  confidence: number;
}

const OUTPUT_LINES = 60;
const SHOWN = 5;
const HIGH_FAILURE_RATE = 0.3;
const RUNS_FOR_A_RATE = 3;

/** `file:line`, `file(line,column)` and Python's `"file", line n`. */
const PLACE = /([^\s"'()[\]]{1,300}\.[a-z]{1,5})(?::|\(|", line )(\d+)/gi;

/** Places in the output that are files of this repository. */
function locationsIn(root: string, workspace: string, output: string): string[] {
  const places = [...output.matchAll(PLACE)].flatMap(([, name = "", line]) => {
    const file = path.resolve(root, workspace, name.replace(/^file:\/\//, ""));
    const isOurs = isInside(root, file) && !/node_modules|site-packages/.test(file) && existsSync(file);
    return isOurs ? `${relativeTo(root, file)}:${line}` : [];
  });
  return [...new Set(places)];
}

function gateLeads({ gates = [] }: Failure): Lead[] {
  return gates.map(({ id, status, count, rules }) =>
    status === "error"
      ? {
          hypothesis: `The ${id} gate could not run, so the fault is in its set-up and not in the code.`,
          action: `Run \`${CLI} check ${id}\` and correct what it names.`,
          rationale: "A gate that cannot run proves nothing.",
        }
      : {
          hypothesis: `The change breaks the ${id} gate: ${counted(count, "new finding")} of ${rules.join(", ")}.`,
          action: `Fix each place that \`${CLI} check ${id}\` lists.`,
          rationale: "They are not in the baseline, so they came with recent work.",
        },
  );
}

function testLeads({ steps = [], failed = [], unsteady, iterations }: Failure, locations: readonly string[]): Lead[] {
  const slow = steps.find(({ status }) => status === "timeout");

  const leads: (Lead | false | undefined)[] = [
    unsteady && {
      hypothesis: "The same content has both passed and failed, so something outside the code decides.",
      action: "Find what the failing step takes from the clock, the network, the environment or its own order.",
      rationale: "Changing the code cannot mend a result that does not depend on it.",
    },
    slow && {
      hypothesis: `\`${slow.command}\` did not end within the time limit.`,
      action: "Look for a watch mode, a prompt or a hang; raise verifyTimeoutSeconds only if it is just slow.",
      rationale: "A timeout is not proof.",
    },
    locations.length > 0 && {
      hypothesis: `The failure shows at ${locations[0]}.`,
      action: `Work back from ${locations.join(", ")} to the cause, and keep a test that shows it.`,
      rationale: "The output names these places in this repository.",
    },
    failed.includes("gates") && {
      hypothesis: "A gate has a new finding, or could not run.",
      action: `Fix what \`${CLI} check\` lists.`,
      rationale: "Verify gives no proof until the gates pass.",
    },
    iterations !== undefined && {
      action: "Go back to the last state that passed, and try another approach or ask the user.",
      rationale: `${counted(iterations, "round")} of the same approach did not pass.`,
    },
  ];
  return leads.filter((lead) => typeof lead === "object");
}

function generalFixes(history: PhaseMetrics | undefined, leads: readonly Lead[]): Fix[] {
  const { failed = 0, judged = 0, phase } = history ?? {};
  const keepsFailing = judged >= RUNS_FOR_A_RATE && failed / judged > HIGH_FAILURE_RATE;
  const revisit = { action: "Revisit the plan.", rationale: `${phase} has failed in ${failed} of ${judged} runs.` };
  const byHand = { action: "Reproduce it and read the whole output.", rationale: "The evidence names no cause." };

  return [...(leads.some((lead) => lead.hypothesis) ? [] : [byHand]), ...(keepsFailing ? [revisit] : [])];
}

function summaryOf({ type, gates = [], failed = [] }: Failure): string {
  const names = [...gates.map(({ id }) => id), ...failed].join(", ");
  const what = { gate: "The gates failed", test: "Verification failed", loop: "The loop reached its limit" }[type];
  return names === "" ? what : `${what} on ${names}`;
}

/** A hypothesis comes from facts of the failure, never from words in it. Without such a fact there is none. */
export function diagnosisOf(project: Project, failure: Failure, context = ""): Diagnosis {
  const { root } = project;
  const outputs = [{ workspace: ".", output: context }, ...(failure.steps ?? [])];
  const found = outputs.flatMap(({ workspace, output = "" }) => locationsIn(root, workspace, output));
  const locations = [...new Set(found)].slice(0, SHOWN);
  const printed = outputs.map(({ output = "" }) => output).join("\n");
  const output = tail(printed.trim(), OUTPUT_LINES);

  const leads = [...gateLeads(failure), ...testLeads(failure, locations)];
  const hypothesis = leads.find((lead) => lead.hypothesis)?.hypothesis ?? null;
  const [history] = phaseMetrics(root, { phase: failure.type === "gate" ? "check" : "verify" });

  const files = locations.map((place) => place.replace(/:\d+$/, ""));
  const topics = [...files, ...(failure.gates ?? []).flatMap(({ id, rules }) => [id, ...rules])];
  const learnings = rateLearnings(Object.values(readDigest(root).learnings))
    .filter((learning) => output.includes(learning.key) || topics.some((topic) => learningMentions(learning, topic)))
    .slice(0, SHOWN)
    .map(({ insight }) => insight);

  const summary = summaryOf(failure);
  return {
    id: newId("DG", [summary, files, failure.time ? "" : output]),
    type: failure.type,
    summary,
    evidence: { failedAt: failure.time, output, locations, history, learnings },
    hypothesis,
    fixes: [...leads.map(({ action, rationale }) => ({ action, rationale })), ...generalFixes(history, leads)],
    confidence: hypothesis === null ? 3 : 7,
  };
}
