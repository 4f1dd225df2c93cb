import * as z from "zod/mini";
import { rootsOf } from "../../../project/checkouts.ts";
import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import type { Action, Verdict } from "../../../runtime/guard/index.ts";
import { judge, loadPolicy } from "../../../runtime/guard/index.ts";
import { actWith, addCommand, jsonFlag, option } from "../../command.ts";
import { paint, print, printJson } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";

const KINDS = ["bash", "powershell", "read", "write", "delete"] as const;
const COLOURS = { allow: "green", ask: "yellow", deny: "red" } as const;

const flags = z.object({
  as: option(
    "--as <kind>",
    `the shell, or what a file tool does (choices: "${KINDS.join('", "')}", default: "bash")`,
    z.prefault(z.enum(KINDS), "bash"),
  ),
  json: jsonFlag,
});

export const explainCommand: Registrar = (program, context) => {
  const summary = "Show the guard's verdict on a command, and the rule behind it; nothing is run";
  const command = addCommand(program, GROUPS.enforce, "explain", summary)
    .argument("<command>", "the command line, in quotes; or a path, with --as")
    .addHelpText("after", `\nExamples:\n  ${CLI} explain "git push --force"\n  ${CLI} explain --as read .env`);

  actWith(command, context, flags, ({ as, json }, [text = ""]) => {
    if (text.trim() === "") {
      throw new HarnessError("the command is empty", { remedy: `Give one in quotes: ${CLI} explain "git push".` });
    }

    const root = context.requireRoot();
    const policy = loadPolicy(root);
    const verdict = judge(actionOf(text, as), { root, roots: rootsOf(root), policy });

    if (json) printJson({ ok: true, rule: null, reason: null, ...verdict, preset: policy.preset });
    else printVerdict(verdict, policy.preset);
  });
};

function actionOf(text: string, as: (typeof KINDS)[number]): Action {
  const cwd = process.cwd();
  if (as === "bash") return { kind: "shell", command: text, cwd };
  if (as === "powershell") return { kind: "shell", command: text, cwd, dialect: as };
  return as === "write" ? { kind: as, path: text, cwd, content: "" } : { kind: as, path: text, cwd };
}

function printVerdict(verdict: Verdict, preset: string): void {
  const rule = verdict.rule === undefined ? "no rule applies" : `rule ${verdict.rule}`;
  print(`${paint(COLOURS[verdict.decision], verdict.decision)}: ${rule} (preset ${preset})`);
  if (verdict.decision !== "allow") print(verdict.reason);
}
