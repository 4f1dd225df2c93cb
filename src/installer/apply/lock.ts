import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, HarnessError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import { removeEmptyFolders } from "./folders.ts";

const LOCKS = `${PATHS.local}/locks`;
const PATIENCE_MS = 5000;

/**
 * Runs `work` while no other run writes here. Each run leaves a file named by its process id and then looks for
 * others, so a killed run's file is never mistaken for a live lock and nobody has to break one.
 */
export async function withLock<T>(root: string, work: () => T): Promise<T> {
  const folder = path.join(root, LOCKS);
  const own = path.join(folder, String(process.pid));

  try {
    for (const deadline = Date.now() + PATIENCE_MS; ; ) {
      const other = announce(folder, own);
      if (other === undefined) return work();

      fs.rmSync(own, { force: true });
      if (Date.now() > deadline) throw busy(other);
      await setTimeout(20 + Math.random() * 80);
    }
  } finally {
    if (fs.existsSync(own)) fs.rmSync(own);
    removeEmptyFolders(root, LOCKS);
  }
}

/** The id of another live run, if there is one. */
function announce(folder: string, own: string): string | undefined {
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(own, "");
  } catch (error) {
    // A run that has just finished may remove the folder between those two calls.
    if (errorCode(error) === "ENOENT") return announce(folder, own);
    throw error;
  }

  const others = fs.readdirSync(folder).filter((name) => name !== String(process.pid));
  const live = others.filter(isAlive);
  for (const name of others) if (!live.includes(name)) fs.rmSync(path.join(folder, name), { force: true });
  return live[0];
}

function isAlive(pid: string): boolean {
  try {
    return process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function busy(pid: string): HarnessError {
  return new HarnessError(`another create-harness (process ${pid}) is changing this repository`, {
    remedy: `Wait for it to finish. If that process is something else, delete ${LOCKS}.`,
  });
}
