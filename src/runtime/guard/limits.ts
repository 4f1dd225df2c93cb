/** The most characters of a command, or of a file's new text, that the guard reads. */
export const MAX_INPUT_LENGTH = 8 * 1024 * 1024;
/** A step is about one command, one file, or a few thousand characters of text. */
const MAX_STEPS = 50_000;
export const MAX_SCRIPT_DEPTH = 16;
/** Most clients let a call through when its hook times out, so the guard gives up before they do. */
const MAX_SECONDS = 8;

const CHARACTERS_PER_STEP = 4096;

/** Counts work, and throws past a limit. */
export type Spend = (steps: number, text?: string) => void;

export function newBudget(): Spend {
  const deadline = Date.now() + MAX_SECONDS * 1000;
  let spent = 0;

  return (steps, text = "") => {
    spent += steps + text.length / CHARACTERS_PER_STEP;
    if (spent > MAX_STEPS) throw new Error(`it takes more than ${MAX_STEPS} steps to follow`);
    if (Date.now() > deadline) throw new Error(`it takes more than ${MAX_SECONDS} seconds to follow`);
  };
}
