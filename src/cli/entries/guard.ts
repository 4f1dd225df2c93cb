import { describeError } from "../../project/errors.ts";
import { judge } from "../../runtime/guard/index.ts";
import { adapterNamed } from "../../runtime/hooks/adapters/index.ts";
import { readStdin, writeAnswer, writeNotice } from "../../runtime/hooks/payload.ts";
import { preTool } from "../../runtime/hooks/pre-tool.ts";

// The other bundles take these from this one.
export { forEachChild, parse } from "unbash";
export * from "../../runtime/guard/index.ts";

/** `hook <client> pre-tool`, which runs before every tool call and so does without the command-line parser. */
export async function run([, client = ""]: readonly string[], root: string): Promise<void> {
  try {
    writeAnswer(await preTool(adapterNamed(client), root, readStdin));
  } catch (error) {
    writeNotice(`error: ${describeError(error)}`);
    process.exitCode = 2;
  }

  // The answer is written, and an orderly end would only add to the wait.
  process.exit();
}

/** The code cache holds only what ran. The first call is often a read, which would leave the shell's parser out. */
export function warmUp(): void {
  const policy = {
    preset: "",
    failClosed: false,
    record: false,
    checkpoints: false as const,
    rules: {},
    teamRules: [],
  };
  const command = 'cd a && git diff "$B" 2>&1 | grep -n c | tail -1';
  judge({ kind: "shell", command, cwd: "." }, { root: process.cwd(), policy });
}
