import { shortHash } from "../../project/hash.ts";
import { counted } from "../../project/text.ts";
import { gather, type HookCall } from "./call.ts";
import { TIMEOUT_SECONDS } from "./events.ts";
import type { HookSession, Notice, Objection } from "./extension.ts";
import { writeNotice } from "./payload.ts";
import { readSessionState, updateState } from "./session-state.ts";
import { stopGates } from "./stop-gates.ts";
import { closingTurn } from "./turn.ts";

export const DEFAULT_STOP_REFUSALS = 3;

/** The part of the hook's time that checks may take. */
const CHECK_MS = (TIMEOUT_SECONDS.stop - 30) * 1000;

const LAST_TRY = "This is the last try. If you cannot fix it, tell the user plainly what still fails.";

interface StopResult {
  /** For the agent, who must go on. */
  reasons: string[];
  /** For the person. */
  notices: string[];
}

export async function stop(call: HookCall): Promise<object | undefined> {
  const { adapter, payload, session, extensions } = call;
  const deadline = Date.now() + CHECK_MS;
  const { work, end } = await closingTurn(session);

  // Cursor also runs this hook when the user interrupts the agent.
  if (payload.status === "aborted" || payload.status === "error") {
    await end("unsettled");
    return undefined;
  }

  const parts = [stopGates, ...extensions()];
  const { results, failures } = await gather(parts, (part) => part.beforeStop?.(session, { work, deadline }));
  const objections = results.flat().filter((verdict) => "reason" in verdict);
  const notices = results.flat().filter((verdict) => "notice" in verdict);

  const limited = withinLimit(
    call,
    objections.filter(({ selfLimited }) => !selfLimited),
  );
  const reasons = [...limited.reasons, ...objections.filter(({ selfLimited }) => selfLimited).map(forAgent)];
  const isHeld = reasons.length > 0;

  const isSettled = objections.length + failures.length === 0 && !notices.some(({ unchecked }) => unchecked);
  await end(isHeld ? "held" : isSettled ? "settled" : "unsettled");

  // Some clients have no field for a message to the person, and show or log stderr.
  const notice = [...limited.notices, ...(isHeld ? [] : untold(session, notices)), ...failures].join("\n");
  if (notice !== "") writeNotice(notice);

  if (isHeld) return adapter.refuseStop(reasons.join("\n\n"));
  return notice === "" ? undefined : adapter.tellUser(notice);
}

function forAgent({ reason, advice }: Objection): string {
  return advice === undefined ? reason : `${reason}\n\n${advice}`;
}

function untold(session: HookSession, notices: readonly Notice[]): string[] {
  if (notices.length === 0) return [];

  const { noticed } = readSessionState(session);
  const fresh = notices.filter(({ notice, once }) => !once || !noticed.includes(shortHash(notice)));
  const added = fresh.filter(({ once }) => once).map(({ notice }) => shortHash(notice));

  if (added.length > 0) updateState(session, { noticed: [...noticed, ...added] });
  return fresh.map(({ notice }) => notice);
}

/** The count is our own, because some clients have no limit and one never says that it was refused before. */
function withinLimit({ payload, session }: HookCall, objections: readonly Objection[]): StopResult {
  const limit = session.project.config.hooks?.stopRefusals ?? DEFAULT_STOP_REFUSALS;
  const reasons = objections.map(forAgent);
  const problems = objections.map(({ reason }) => reason);
  const { refusals } = readSessionState(session);

  if (reasons.length === 0) {
    if (refusals > 0) updateState(session, { refusals: 0 });
    return { reasons, notices: [] };
  }

  const sameTurn = payload.stop_hook_active === true || Number(payload.loop_count) > 0;
  const attempt = refusals > limit && !sameTurn ? 1 : refusals + 1;

  // A count that cannot be saved would never reach the limit.
  if (!updateState(session, { refusals: attempt })) {
    return {
      reasons: [],
      notices: ["The harness cannot write to .harness/local, so it let the agent stop.", ...problems],
    };
  }
  if (attempt <= limit) return { reasons: attempt === limit ? [...reasons, LAST_TRY] : reasons, notices: [] };

  const gaveUp = `The harness gave up after ${counted(limit, "refusal")} and let the agent stop. This still fails:`;
  return { reasons: [], notices: [gaveUp, ...problems] };
}
