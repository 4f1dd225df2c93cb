import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { isInside, relativeTo } from "../../project/paths.ts";
import { gather, type HookCall } from "./call.ts";
import { contextNudge } from "./context-use.ts";
import { TIMEOUT_SECONDS } from "./events.ts";
import type { HookSession } from "./extension.ts";
import { checkFile } from "./file-check.ts";
import { asPayload, type Payload, textAt } from "./payload.ts";
import { newsOfRestores } from "./restores.ts";
import { readSessionState, updateState } from "./session-state.ts";
import { actionsOf } from "./tools.ts";

const WARN_AT_EDITS = 5;
const RETHINK_AT_EDITS = 8;

/** The part of the hook's time that formatters and linters may take. */
const CHECK_MS = TIMEOUT_SECONDS["post-tool"] * 750;

export async function postTool(call: HookCall): Promise<object | undefined> {
  const { adapter, payload, session } = call;
  const files = editedFiles(call);
  const edits = toolFailed(payload)
    ? files.flatMap((file) => countEdit(session, file, true))
    : await review(call, files);

  const lines = [...newsOfRestores(session), ...edits, ...contextNudge(session, payload)];
  const event = payload.hook_event_name === "PostToolUseFailure" ? payload.hook_event_name : "PostToolUse";
  return lines.length === 0 ? undefined : adapter.addContext(event, lines.join("\n"));
}

/** The files of this project that the call wrote, relative to the root. */
function editedFiles({ adapter, payload, session }: HookCall): string[] {
  const root = realpathSync.native(session.project.root);
  const written = actionsOf(adapter.toolCall(payload))
    .flatMap((action) => (action.kind === "write" ? [path.resolve(action.cwd, action.path)] : []))
    .filter((file) => existsSync(file))
    .map((file) => realpathSync.native(file));

  return [...new Set(written)].filter((file) => isInside(root, file)).map((file) => relativeTo(root, file));
}

function toolFailed(payload: Payload): boolean {
  return (
    /^postToolUseFailure$/i.test(textAt(payload, "hook_event_name") ?? "") ||
    Boolean(payload.error) ||
    Boolean(asPayload(payload.tool_response)?.error) ||
    asPayload(payload.toolResult)?.resultType === "failure"
  );
}

async function review({ session, extensions }: HookCall, files: readonly string[]): Promise<string[]> {
  if (files.length === 0) return [];

  const deadline = Date.now() + CHECK_MS;
  const lines: string[] = [];

  for (const file of files) {
    if (Date.now() > deadline) {
      lines.push(`There was no time to format and lint ${file} and the files after it.`);
      break;
    }

    const { failing, notes } = await checkFile(session.project, file, deadline);
    lines.push(...notes, ...countEdit(session, file, failing));
  }

  const { results, failures } = await gather(extensions(), (extension) => extension.afterEdit?.(session, files));
  return [...lines, ...results.flat(), ...failures];
}

/** Healthy edits do not count, however many there are, and one of them starts the count again. */
function countEdit(session: HookSession, file: string, failing: boolean): string[] {
  const counts = new Map(readSessionState(session).failingEdits);
  const count = failing ? (counts.get(file) ?? 0) + 1 : 0;

  if (failing) counts.set(file, count);
  if (failing || counts.delete(file)) updateState(session, { failingEdits: [...counts] });

  const fact = `${count} edits in a row to ${file} have failed.`;
  if (count >= RETHINK_AT_EDITS) {
    return [
      `${fact} Stop editing it and rethink: go back to its last good state and make a new plan, or ask the user.`,
    ];
  }
  return count >= WARN_AT_EDITS ? [`Warning: ${fact} Read the whole file and the error before you try again.`] : [];
}
