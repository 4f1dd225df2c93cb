import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, HarnessError } from "../../../project/errors.ts";
import { readText } from "../../../project/text.ts";
import { FOLDER } from "./state.ts";

const HOLDERS = `${FOLDER}/running`;
const PATIENCE_MS = 5000;

/** Says that a process works on this repository's run, until the returned function is called or the process is gone. */
export function hold(root: string, pid: number): () => void {
  const file = path.join(root, HOLDERS, String(pid));
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "");
  return () => rmSync(file, { force: true });
}

/** Runs `work` alone. A client that outlived a killed run counts too, since it may still be editing the worktree. */
export async function exclusively<T>(root: string, work: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const release = hold(root, process.pid);
    const other = otherHolder(root);
    if (other === undefined) return work().finally(release);

    release();
    if (Date.now() > deadline) {
      throw new HarnessError(`auto-loop, or a client that it started, is still running here as process ${other}`, {
        remedy: `Wait for it or end it. If that process is something else, delete ${HOLDERS}.`,
      });
    }
    await setTimeout(100 + Math.random() * 200);
  }
}

function otherHolder(root: string): string | undefined {
  const others = readdirSync(path.join(root, HOLDERS)).filter((name) => name !== String(process.pid));
  const live = others.filter(isAlive);

  for (const name of others) if (!live.includes(name)) rmSync(path.join(root, HOLDERS, name), { force: true });
  return live[0];
}

function isAlive(pid: string): boolean {
  try {
    // In a container whose first process reaps no orphans, a dead one still answers to signals.
    const stat = `/proc/${pid}/stat`;
    return process.kill(Number(pid), 0) && !(existsSync(stat) && /\) Z /.test(readText(stat) ?? ""));
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
