import * as z from "zod/mini";
import type { Project } from "../../../../project/config/index.ts";
import { HarnessError } from "../../../../project/errors.ts";
import { withScratchFolder } from "../../../../project/files.ts";
import { hold } from "../../../../project/lock.ts";
import { shorten } from "../../../../project/text.ts";
import { followEvents } from "../../../process/follow.ts";
import { findProgram, tail } from "../../../process/run.ts";
import { oneLine } from "../../../task-files/markdown.ts";
import { redact } from "../redact.ts";
import { type AutoLoop, timeLeft } from "../run.ts";
import type { Settings } from "../settings.ts";
import { runLock } from "../state.ts";
import { claudeDriver } from "./claude.ts";
import type { AgentRequest, ClientDriver, Happening } from "./client.ts";
import { codexDriver } from "./codex.ts";

/** Set for the client and all that it starts. */
export const INSIDE_RUN = "HARNESS_AUTO_LOOP";

const DRIVERS: Record<Settings["client"], ClientDriver> = { claude: claudeDriver, codex: codexDriver };
const LOGGED_LENGTH = 300;

/** The agent has no business on GitHub, and a session that started us must not pass for the client's own. */
const WITHHELD = ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "CLAUDECODE", "CLAUDE_PROJECT_DIR"];

export type Reply<T> = { answer: T } | { failure: string };

interface Session {
  turns: Set<string>;
  guarded: boolean;
  /** Why we stopped it, or it stopped itself. */
  cut?: "unguarded" | "out-of-turns";
  answer?: unknown;
  error?: string;
}

export function programOf(id: Settings["client"]): string {
  const program = findProgram(id, []);
  if (program) return program;

  throw new HarnessError(`\`${id}\` is not on PATH`, {
    remedy: `Install ${DRIVERS[id].title}, or choose another client with --client.`,
  });
}

/** For a client that can be asked beforehand. Any other is watched as each session starts. */
export async function assertWouldGuard(id: Settings["client"], cwd: string): Promise<void> {
  const client = DRIVERS[id];
  if ((await client.wouldGuard?.(programOf(id), cwd)) === false) throw client.unguarded();
}

/** One headless session, within the caps. Without a worktree it runs in an empty folder and can only answer. */
export function ask<S extends z.ZodMiniType>(
  run: AutoLoop,
  prompt: string,
  schema: S,
  worktree?: Project,
): Promise<Reply<z.output<S>>> {
  const { maxTurns } = run.state.settings;
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { target: "draft-7" });

  return withScratchFolder(async (scratch) => {
    const session = await converse(run, redact(prompt), { worktree, schema: jsonSchema, maxTurns, scratch });
    if (session.cut) return { failure: `it needed more than ${maxTurns} turns (--max-turns)` };

    const parsed = z.safeParse(schema, session.answer);
    return parsed.success ? { answer: parsed.data } : { failure: "it ended without the answer that was asked for" };
  });
}

async function converse(run: AutoLoop, prompt: string, call: AgentRequest): Promise<Session> {
  const { id, settings } = run.state;
  const client = DRIVERS[settings.client];
  const cwd = call.worktree?.root ?? call.scratch;
  if (call.worktree) await assertWouldGuard(settings.client, cwd);

  const session: Session = { turns: new Set(), guarded: !call.worktree || client.wouldGuard !== undefined };
  let release: (() => void) | undefined;

  const { status, stderr } = await followEvents(programOf(settings.client), client.args(call), {
    cwd,
    input: prompt,
    timeoutMs: timeLeft(run),
    env: { ...Object.fromEntries(WITHHELD.map((name) => [name, undefined])), [INSIDE_RUN]: id },
    onStart(pid) {
      if (call.worktree) release = hold(runLock(run.project.root), pid);
    },
    onEvent(event, stop) {
      for (const happening of client.read(event)) observe(run, session, happening);
      if (session.cut) stop();
    },
  }).finally(() => release?.());

  timeLeft(run);
  if (session.cut === "unguarded") throw client.unguarded();
  if (session.cut || (status === 0 && session.error === undefined)) return session;

  throw new HarnessError(`${client.title} failed: ${redact(session.error ?? tail(stderr, 10)) || `exit ${status}`}`, {
    remedy: `See that \`${settings.client}\` is signed in and works here.`,
  });
}

function observe(run: AutoLoop, session: Session, happening: Happening): void {
  if (happening.kind === "guard") session.guarded = true;
  else if (happening.kind === "error") session.error = happening.text;
  else if (happening.kind === "out-of-turns") session.cut ??= "out-of-turns";
  else if (happening.kind === "note") logActivity(run, happening.text);
  else if (!session.guarded) session.cut = "unguarded";
  else if (happening.kind === "answer") session.answer = happening.value;
  else if (!session.turns.has(happening.id)) {
    session.turns.add(happening.id);
    logActivity(run, happening.text);
    if (session.turns.size > run.state.settings.maxTurns) session.cut = "out-of-turns";
  }
}

function logActivity(run: AutoLoop, text: string): void {
  run.log(`  ${shorten(oneLine(redact(text)), LOGGED_LENGTH)}`);
}
