import { pathMatcher } from "../../../ecosystem/globs.ts";
import { DEFAULT_TEAM_GATE_SECONDS, type TeamGate } from "../../../project/config/gates.ts";
import { type RunResult, tail } from "../../process/run.ts";
import type { Finding, Finished, Gate } from "../gate.ts";
import { batchesOf } from "../tools.ts";
import { runOnFiles } from "./command.ts";
import { findingsInSarif } from "./sarif.ts";
import { isPartlyStaged, type Place, withStagedCopy } from "./staged-copy.ts";

const LINES_SHOWN = 12;
/** A shell reports a command that it could not start as 126 or 127, and one that a signal ended as 128 and more. */
const FIRST_CRASH_STATUS = 126;

/** A gate that runs a team's own command on the files in scope. */
export function teamGate(id: string, settings: TeamGate): Gate {
  const isWanted = pathMatcher(settings.files ?? ["**"]);

  return {
    id,
    summary: `The team's own check: ${settings.run}`,
    slow: settings.slow,
    start({ root, scope, paths }) {
      const files = paths.filter(isWanted);
      if (files.length === 0) return { skipped: "no files to check" };

      const runIn = (place: Place): Promise<Finished> => run(settings, files, place);
      const needsCopy = scope.kind === "staged" && isPartlyStaged(root, files);
      return { finish: () => (needsCopy ? withStagedCopy(root, runIn) : runIn({ cwd: root })) };
    },
  };
}

async function run(settings: TeamGate, files: readonly string[], place: Place): Promise<Finished> {
  const seconds = settings.timeoutSeconds ?? DEFAULT_TEAM_GATE_SECONDS;
  const deadline = Date.now() + seconds * 1000;
  const findings = new Map<string, Finding[]>();

  for (const batch of batchesOf(files)) {
    const result = await runOnFiles(settings.run, batch, { ...place, timeoutMs: Math.max(1, deadline - Date.now()) });
    if (result.timedOut) throw new Error(`\`${settings.run}\` did not finish in ${seconds} seconds`);

    // A command that looks at the whole project, whatever it is given, says the same for each batch.
    const found = findingsOf(settings.run, result, batch, place.cwd);
    findings.set(JSON.stringify(found), found);
  }

  return { findings: [...findings.values()].flat(), checked: files.length };
}

function findingsOf(command: string, result: RunResult, [first = ""]: readonly string[], root: string): Finding[] {
  const { status, stdout, stderr, missing } = result;
  const output = tail(`${stdout}\n${stderr}`.trim(), LINES_SHOWN);
  if (status === null || status >= FIRST_CRASH_STATUS || missing) {
    throw new Error(`\`${command}\` crashed or could not be started\n${output}`.trim());
  }

  const listed = findingsInSarif(stdout, root, first) ?? [];
  if (status === 0 || listed.length > 0) return listed;

  // With nothing to tell one failure from the next, accepting this one would accept them all.
  const message = `\`${command}\` exited with ${status}.\n${output}`.trim();
  return [{ rule: "failed", file: first, line: 1, message, identity: message, unwaivable: true }];
}
