import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import type { Client } from "../../../ecosystem/clients/client.ts";
import { agentAtWork } from "../../../ecosystem/clients/index.ts";
import type { GateId } from "../../../project/config/gates.ts";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { CLI, isInside, relativeTo, resolveIn } from "../../../project/paths.ts";
import { counted } from "../../../project/text.ts";
import { isApproved } from "../../../runtime/gates/accept/approval.ts";
import { findingsToAccept } from "../../../runtime/gates/accept/find.ts";
import { type ReportedFinding, recordAcceptances } from "../../../runtime/gates/index.ts";
import { ACCEPT_FINDINGS, ACCEPT_TESTS, policyOf } from "../../../runtime/guard/index.ts";
import { addCommand, answerWith, option, textOption } from "../../command.ts";
import { joined } from "../../options.ts";
import { printable } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { parseGateIds } from "./arguments.ts";

const flags = z.object({
  reason: option("--reason <text>", "why this is right, for the reviewer", z.string()),
  gate: textOption(
    "--gate <gates>",
    "only these gates' findings; without it an agent accepts only those of tests",
    joined,
  ),
  since: textOption("--since <ref>", "where the change began, if some of it is committed"),
});

export const acceptCommand: Registrar = (program, context) => {
  const command = addCommand(program, GROUPS.enforce, "accept", "Accept a file's new findings, and record the reason")
    .argument("<file[:line]>", "the file, which may be a deleted one, and perhaps one line of it")
    .addHelpText("after", '\nExample:\n  accept test/cart.test.ts --reason "Coupons were removed from the product"');

  answerWith(command, context, flags, async (project, { reason, gate, since }, [target = ""]) => {
    if (!/[\p{L}\p{N}]/u.test(reason) || reason === "<why>") {
      throw new HarnessError("--reason gives no reason", { remedy: "Say in a sentence why this is right." });
    }

    const agent = agentAtWork(process.env);
    const named = gate === undefined ? undefined : parseGateIds([gate]);
    const gates = named?.length ? named : agent && (["tests"] as const);
    const by = agent && gates ? acceptor(project.root, agent, gates, target) : "person";

    const findings = await findingsAt(project, target, { gates, since }, agent !== undefined && !named);
    const accepted = recordAcceptances(project.root, findings, { reason: reason.trim(), by });

    const text = [
      `Accepted ${counted(accepted.length, "finding")}:`,
      ...accepted.map(({ file, line, message, gate }) => `  ${printable(`${file}:${line}  ${message}`)} [${gate}]`),
      `Commit ${accepted[0]?.record} with the change.`,
    ];
    return { json: { accepted }, text: text.join("\n") };
  });
};

/**
 * Who answers for a command in an agent's shell. What needs a person goes through only if the guard has put this very
 * command to one. It has not if the command is in a script that it cannot read, or if no hook is installed.
 */
function acceptor(root: string, agent: Client, gates: readonly GateId[], target: string): string {
  const { rules } = policyOf(root);
  const needed = gates.map((id) => (id === "tests" ? ACCEPT_TESTS : ACCEPT_FINDINGS));
  const guarded = needed.filter((rule) => rules[rule] !== "allow");
  if (guarded.length === 0) return agent.title;
  if (isApproved(root, guarded, target)) return "person";

  throw new HarnessError(`only a person may accept this, and this shell is ${agent.title}'s`, {
    remedy: "Fix the finding, or ask the user to run the command in a terminal of their own.",
  });
}

async function findingsAt(
  project: Project,
  target: string,
  options: { gates?: readonly GateId[]; since?: string },
  onlyTests: boolean,
): Promise<ReportedFinding[]> {
  const [, typed = target, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(target) ?? [];

  for (const file of meaningsOf(project.root, typed)) {
    const inFile = await findingsToAccept(project, { file, ...options });
    const found = inFile.filter((finding) => line === undefined || finding.line === Number(line));
    const waivable = found.filter(({ unwaivable }) => !unwaivable);

    if (waivable.length > 0) return waivable;
    if (found[0]) throw new HarnessError(`this cannot be accepted: ${found[0].message}`, { file });
    if (inFile.length > 0) {
      const lines = [...new Set(inFile.map((finding) => finding.line))].join(", ");
      throw new HarnessError(`${target} has no new finding`, { remedy: `The lines that have one: ${lines}.` });
    }
  }

  const others = onlyTests ? " Another gate's finding needs a person, who is asked when you add --gate <gate>." : "";
  throw new HarnessError(`${target} has no new finding${onlyTests ? " of the tests gate" : ""}`, {
    remedy: `\`${CLI} check\` lists the findings. For a change in earlier commits, add --since <ref>.${others}`,
  });
}

/** A path counts from the current folder, or from the root as findings print it. Of a deleted file, either may be meant. */
function meaningsOf(root: string, typed: string): string[] {
  const places = [resolveIn(root, path.resolve(typed)), path.resolve(root, typed)].filter((file) =>
    isInside(root, file),
  );
  const existing = places.filter((file) => existsSync(file));
  return [...new Set((existing.length > 0 ? existing : places).map((file) => relativeTo(root, file)))];
}
