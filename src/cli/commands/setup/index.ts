import { setUp } from "../../../runtime/setup/index.ts";
import { JSON_FLAG } from "../../options.ts";
import { print, printJson, table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";

const setup: Registrar = (program, context) => {
  program
    .command("setup")
    .description("Turn on the hooks that git does not carry to a clone")
    .helpGroup(GROUPS.enforce)
    .option(...JSON_FLAG)
    .action((options: { json?: boolean }) => {
      const steps = setUp(context.project());
      const ok = steps.every(({ status }) => status !== "waiting");

      if (options.json) printJson({ ok, steps });
      else print(table(steps.map(({ id, status, detail }) => [id, status, detail])));
      if (!ok) process.exitCode = 2;
    });
};

export const setupCommands: Registrar[] = [setup];
