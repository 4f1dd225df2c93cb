import { runDoctor } from "../../../runtime/doctor/index.ts";
import { JSON_FLAG } from "../../options.ts";
import { answer } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { probesText } from "./probes-text.ts";

export const doctorCommand: Registrar = (program, context) => {
  program
    .command("doctor")
    .helpGroup(GROUPS.assess)
    .description("Run every hook as its client would, and prove that the harness blocks")
    .option("--ci", "skip what only a developer's clone has")
    .option(...JSON_FLAG)
    .action(async (flags: { ci?: boolean; json?: boolean }) => {
      const { ok, probes } = await runDoctor(context.project(), { ci: flags.ci });
      // `shown` is for `score`, and no part of this command's output.
      answer(flags, { ok, probes: probes.map(({ shown: _, ...probe }) => probe) }, probesText(probes));
    });
};
