import { describeError } from "../../project/errors.ts";
import { adapterNamed } from "../../runtime/hooks/adapters/index.ts";
import { readStdin, writeAnswer } from "../../runtime/hooks/payload.ts";
import { preTool } from "../../runtime/hooks/pre-tool.ts";

export * from "../../runtime/guard/index.ts";

/** `hook <client> pre-tool`, which runs before every tool call and so does without the command-line parser. */
export function run([, client = ""]: readonly string[], root: string): void {
  try {
    writeAnswer(preTool(adapterNamed(client), root, readStdin));
  } catch (error) {
    console.error(`error: ${describeError(error)}`);
    process.exitCode = 2;
  }

  // The answer is written, and an orderly end would only add to the wait.
  process.exit();
}
