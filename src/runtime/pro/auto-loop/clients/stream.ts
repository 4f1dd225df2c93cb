import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { batchCommandLine } from "../../../process/batch.ts";
import { parseLine } from "../../../records/lines.ts";

const WINDOWS = process.platform === "win32";
const GRACE_MS = 2000;
const KEPT_STDERR = 20_000;

export interface StreamOptions {
  cwd: string;
  input: string;
  keepInputOpen?: boolean;
  timeoutMs: number;
  env?: NodeJS.ProcessEnv;
  onStart?(pid: number): void;
  /** Called for each line of JSON, and with `{ stderr }` for each line there, until it calls `stop`. */
  onEvent(event: Record<string, unknown>, stop: () => void): void;
}

/**
 * Follows a client's output while it runs. The client stays in our process group, so that whatever kills the group
 * ends it too, and it is asked to stop before it is killed, so that it ends the commands that it started.
 */
export async function followEvents(
  program: string,
  args: readonly string[],
  options: StreamOptions,
): Promise<{ status: number | null; stderr: string }> {
  const child = start(program, args, options);
  const closed = new Promise((resolve) => child.once("close", resolve));
  let stopped = false;
  let stderr = "";

  function stop(): void {
    stopped = true;
    if (WINDOWS) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true });
    else child.kill("SIGTERM");
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
  }

  const limit = setTimeout(stop, options.timeoutMs);
  process.once("exit", stop);
  if (child.pid) options.onStart?.(child.pid);

  child.stdin.on("error", () => {}).write(options.input);
  if (!options.keepInputOpen) child.stdin.end();

  createInterface({ input: child.stderr }).on("line", (line) => {
    stderr = `${stderr}${line}\n`.slice(-KEPT_STDERR);
    if (!stopped) options.onEvent({ stderr: stripVTControlCharacters(line) }, stop);
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    const event = parseLine(line);
    if (event && !stopped) options.onEvent(event, stop);
  });

  try {
    const [status] = await once(child, "exit");
    // Something that the client left running may hold the pipes open.
    await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
    return { status, stderr };
  } finally {
    clearTimeout(limit);
    process.off("exit", stop);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  }
}

function start(program: string, args: readonly string[], { cwd, env }: StreamOptions): ChildProcessWithoutNullStreams {
  const how = { cwd, env: { ...process.env, PWD: cwd, ...env }, windowsHide: true };
  if (!WINDOWS || !/\.(cmd|bat)$/i.test(program)) return spawn(program, args, how);

  const shellArgs = ["/d", "/s", "/c", batchCommandLine(program, args)];
  return spawn(process.env.ComSpec ?? "cmd.exe", shellArgs, { ...how, windowsVerbatimArguments: true });
}
