import { Argument } from "commander";
import { CLIENT_IDS } from "../../../project/config/answers.ts";
import { HOOK_EVENTS, type HookEvent } from "../../../runtime/hooks/events.ts";
import { print } from "../../output.ts";
import { type CommandContext, GROUPS, type Registrar } from "../../program.ts";

export const hook: Registrar = (program, context) => {
  program
    .command("hook")
    .helpGroup(GROUPS.enforce)
    .description("Answer an agent client's hook; the payload comes on stdin")
    .argument("<client>", CLIENT_IDS.join(", "))
    .addArgument(new Argument("<event>").choices([...HOOK_EVENTS, "status-line"]))
    .action((client, event) => answer(client, event, context));
};

async function answer(client: string, event: HookEvent | "status-line", context: CommandContext): Promise<void> {
  const { adapterNamed } = await import("../../../runtime/hooks/adapters/index.ts");
  const { readStdin, writeAnswer } = await import("../../../runtime/hooks/payload.ts");
  const adapter = adapterNamed(client);
  const root = context.findRoot() ?? context.project().root;

  if (event === "pre-tool") {
    const { preTool } = await import("../../../runtime/hooks/pre-tool.ts");
    return writeAnswer(preTool(adapter, root, readStdin));
  }

  const { runHook, runStatusLine } = await import("../../../runtime/hooks/run.ts");
  const host = { ...context, root, readInput: readStdin };

  if (event === "status-line") print(runStatusLine(adapter, host));
  else writeAnswer(await runHook(adapter, event, host));
}
