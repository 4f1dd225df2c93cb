import * as z from "zod/mini";
import { setUp } from "../../../runtime/setup/index.ts";
import { actWith, addCommand, jsonFlag, printAnswer } from "../../command.ts";
import { table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";

export const setupCommand: Registrar = (program, context) => {
  const command = addCommand(program, GROUPS.enforce, "setup", "Turn on the hooks that git does not carry to a clone");

  actWith(command, context, z.object({ json: jsonFlag }), ({ json }) => {
    const steps = setUp(context.project());
    const ok = steps.every(({ status }) => status !== "waiting");
    const text = table(steps.map(({ id, status, detail }) => [id, status, detail]));

    printAnswer({ json: { steps }, text, ok }, json);
    if (!ok) process.exitCode = 2;
  });
};
