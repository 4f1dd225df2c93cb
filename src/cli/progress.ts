import type { OnProgress } from "../runtime/gates/report.ts";

const CLEAR_LINE = "\r\u001b[K";

/** Runs `work` with one line of progress on a terminal, and none in a pipe or a log. */
export async function withProgress<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  let shown = false;

  try {
    return await work((message) => {
      shown = process.stderr.isTTY === true;
      if (shown) process.stderr.write(`${CLEAR_LINE}${message}`);
    });
  } finally {
    if (shown) process.stderr.write(CLEAR_LINE);
  }
}
