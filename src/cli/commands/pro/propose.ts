import { userInfo } from "node:os";
import { createInterface } from "node:readline/promises";
import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { tryGit } from "../../../project/git.ts";
import { CLI } from "../../../project/paths.ts";
import type { ImprovementProposal } from "../../../runtime/pro/proposals/proposals.ts";
import {
  auditObstacles,
  compareOutcome,
  markApplied,
  PROPOSALS,
  proposalIn,
  propose,
} from "../../../runtime/pro/proposals/proposals.ts";
import { readRecords, updateRecord } from "../../../runtime/records/committed/folders.ts";
import { optional } from "../../../runtime/records/fields.ts";
import { type Answer, answerWith, NO_FLAGS } from "../../command.ts";
import { printError } from "../../output.ts";
import type { Registrar } from "../../program.ts";
import { proCommand } from "./command.ts";
import { fieldsText, tabulate } from "./tables.ts";

const COLUMNS = ["id", "status", "risk", "confidence", "title", "predicted"];

function moved(proposal: ImprovementProposal): Answer {
  return { json: proposal, text: `${proposal.id} is ${proposal.status}.` };
}

function blockedByAudit(root: string, proposal: ImprovementProposal): Answer | undefined {
  const findings = auditObstacles(root, proposal);
  if (findings.length === 0) return undefined;

  const lines = findings.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  const text = [`${proposal.id} is high-risk, and is blocked while \`${CLI} audit\` has a high finding:`, ...lines];
  return { json: { ok: false, id: proposal.id, findings }, text: text.join("\n"), ok: false };
}

/** An agent's shell has no terminal, and no flag stands in for one. */
async function personApproves(proposal: ImprovementProposal): Promise<boolean> {
  if (!process.stdin.isTTY) {
    throw new HarnessError("only a person approves a proposal, and there is no terminal to ask in", {
      file: proposal.path,
      remedy: "Ask the user to run this command in a terminal, or to set `status: approved` in the file.",
    });
  }

  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    printError(`${fieldsText(proposal)}\n`);
    return (await terminal.question("Type yes to approve: ")).trim().toLowerCase() === "yes";
  } finally {
    terminal.close();
  }
}

export const proposeCommand: Registrar = (program, context) => {
  const parent = proCommand(program, "propose", "Turn repeated friction into proposals, and follow them up");

  const flags = z.object({ commit: optional("write each new proposal to .harness/proposals", z.boolean()) });
  answerWith(parent, context, flags, (project, options) =>
    tabulate({ rows: propose(project, options), columns: COLUMNS }),
  );

  answerWith(parent.command("list").description("Show the written proposals"), context, NO_FLAGS, ({ root }) => {
    const rows = readRecords(root, PROPOSALS);
    return tabulate({ rows, columns: [...COLUMNS, "outcome"] });
  });

  const approve = parent.command("approve <id>").description("Approve a draft; it asks a person in the terminal");
  answerWith(approve, context, NO_FLAGS, async ({ root }, _, [id = ""]) => {
    const proposal = proposalIn(root, id, ["draft"]);

    const blocked = blockedByAudit(root, proposal);
    if (blocked) return blocked;
    if (!(await personApproves(proposal))) return { ...moved(proposal), ok: false };

    const approvedBy = tryGit(root, ["config", "user.name"]) || userInfo().username;
    return moved(updateRecord(root, PROPOSALS, id, { status: "approved", approvedBy }));
  });

  const reject = parent.command("reject <id>").description("Turn a proposal down, so that it does not come back");
  answerWith(reject, context, NO_FLAGS, ({ root }, _, [id = ""]) => {
    const proposal = proposalIn(root, id, ["draft", "approved"]);
    return moved(updateRecord(root, PROPOSALS, proposal.id, { status: "rejected" }));
  });

  const apply = parent.command("apply <id>").description("Mark an approved change as made, and start measuring");
  answerWith(apply, context, NO_FLAGS, (project, _, [id = ""]) => {
    const proposal = proposalIn(project.root, id, ["approved"]);
    return blockedByAudit(project.root, proposal) ?? moved(markApplied(project, proposal));
  });

  const outcome = parent
    .command("outcome <id>")
    .description("Compare an applied proposal's effect with its prediction");
  answerWith(outcome, context, NO_FLAGS, (project, _, [id = ""]) => {
    const comparison = compareOutcome(project, id);
    const advice = comparison.verdict === "worse" ? "Revert the change." : undefined;
    const ok = comparison.verdict === "met" || comparison.verdict === "too-early";
    return { json: comparison, text: fieldsText({ ...comparison, advice }), ok };
  });
};
