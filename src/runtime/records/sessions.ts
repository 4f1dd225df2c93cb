import { spawn } from "node:child_process";
import path from "node:path";
import { appendEvent } from "../../project/event-log.ts";
import { PATHS } from "../../project/paths.ts";
import type { HookSession } from "../hooks/extension.ts";
import { oneLine } from "../task-files/markdown.ts";
import { readDigest } from "./digest.ts";
import { rateLearnings } from "./learnings.ts";
import type { SessionEvent } from "./traces/history.ts";
import { traceHandoffs } from "./traces/record.ts";
import { readTranscript } from "./traces/transcript.ts";

const LEARNINGS_SHOWN = 5;
const CONFIDENT = 7;

/** Handoffs from before the session are traced first, so that its tokens cannot go to one of them. */
export function recordSessionStart({ project, client, sessionId }: HookSession): string[] {
  traceHandoffs(project);
  appendEvent(project.root, "session", { client, session: sessionId } satisfies SessionEvent);

  const lines = rateLearnings(Object.values(readDigest(project.root).learnings))
    .filter(({ confidence }) => confidence >= CONFIDENT)
    .slice(0, LEARNINGS_SHOWN)
    .map(({ type, insight }) => `- ${type}: ${oneLine(insight)}`);
  return lines.length === 0 ? [] : ["Learned earlier in this repository:", ...lines];
}

/** Never objects: records are no reason to keep an agent working. */
export function recordStop({ project, client, sessionId, transcriptPath }: HookSession): undefined {
  traceHandoffs(project);

  const reading = transcriptPath ? readTranscript(transcriptPath, readDigest(project.root).latest) : undefined;
  if (reading) appendEvent(project.root, "session", { client, session: sessionId, ...reading } satisfies SessionEvent);

  if (project.config.exportTraces) exportInBackground(project.root);
}

/** A slow collector must not hold up the agent. What fails stays pending for the next run. */
function exportInBackground(root: string): void {
  const args = [path.join(root, PATHS.launcher), "export", "otlp"];
  const child = spawn(process.execPath, args, { cwd: root, detached: true, stdio: "ignore", windowsHide: true });
  child.on("error", () => {}).unref();
}
