import { Argument } from "commander";
import { CLIENT_IDS } from "../../../project/config/answers.ts";
import { adapterNamed } from "../../../runtime/hooks/adapters/index.ts";
import { HOOK_EVENTS, type HookEvent } from "../../../runtime/hooks/events.ts";
import { handlerOf } from "../../../runtime/hooks/handlers.ts";
import { readStdin, writeAnswer } from "../../../runtime/hooks/payload.ts";
import { preTool } from "../../../runtime/hooks/pre-tool.ts";
import { runHook } from "../../../runtime/hooks/run.ts";
import { runStatusLine } from "../../../runtime/hooks/status-line.ts";
import { addCommand } from "../../command.ts";
import { print } from "../../output.ts";
import { type CommandContext, GROUPS, type Registrar } from "../../program.ts";

export const hookCommand: Registrar = (program, context) => {
  addCommand(program, GROUPS.enforce, "hook", "Answer an agent client's hook; the payload comes on stdin")
    .argument("<client>", CLIENT_IDS.join(", "))
    .addArgument(new Argument("<event>").choices([...HOOK_EVENTS, "status-line"]))
    .action((client, event) => answer(client, event, context));
};

async function answer(client: string, event: HookEvent | "status-line", context: CommandContext): Promise<void> {
  const adapter = adapterNamed(client);
  const root = context.requireRoot();
  const host = { ...context, root, readInput: readStdin };

  if (event === "pre-tool") writeAnswer(await preTool(adapter, root, readStdin));
  else if (event === "status-line") print(runStatusLine(adapter, host));
  else writeAnswer(await runHook(adapter, handlerOf(event), host));
}
