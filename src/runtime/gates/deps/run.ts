import { writeFileSync } from "node:fs";
import path from "node:path";
import { folderOf, foldersUp, nameOf } from "../../../ecosystem/paths.ts";
import { describeError } from "../../../project/errors.ts";
import { withScratchFolder } from "../../../project/files.ts";
import { readText } from "../../../project/text.ts";
import type { GateContext } from "../gate.ts";
import { causeIn, jsonDocuments, runTool, Unavailable } from "../tools.ts";
import type { Advisory, Target } from "./auditor.ts";
import { npmAuditor } from "./javascript.ts";
import { asNpmProject, type LockedPackage } from "./locked-packages.ts";

const MINUTES = 10;

/** How pnpm, Yarn and npm report an answer of 410 Gone. */
const GONE = /(responded with|returned a|response code:?|"statusCode":) 410\b|\b410 Gone/i;

class AddressRetired extends Unavailable {}

/** The advisories for one file, from its ecosystem's own tool. */
export async function advisoriesFor(context: GateContext, target: Target): Promise<Advisory[]> {
  const lock = context.read(target.file) ?? "";
  // pip reads UTF-16 and we do not, so no advisory could be traced to the change, and none would block.
  if (lock.includes("\0")) throw new Unavailable("it is not UTF-8 text, so it was not audited; save it as UTF-8");

  await prepare(context.root, target);

  return withScratchFolder(async (scratch) => {
    try {
      const advisories: Advisory[] = [];
      for (const name of writeInputs(target, lock, scratch)) {
        advisories.push(...(await ask(context, target, target.auditor.args({ name, lock }), lock)));
      }
      return advisories;
    } catch (error) {
      const locked = error instanceof AddressRetired ? target.auditor.packagesIn?.(lock) : undefined;
      if (!locked?.length) throw error;

      return askNpmInstead(context, target.file, locked, scratch).catch((second: Error) => {
        if (second instanceof Unavailable) throw new Unavailable(`${describeError(error)}, and ${second.message}`);
        throw second;
      });
    }
  });
}

/** The names of the files to give to the tool. */
function writeInputs({ file, auditor }: Target, lock: string, scratch: string): string[] {
  if (!auditor.inputs) return [nameOf(file)];

  return auditor.inputs(lock).map((text, index) => {
    const input = path.join(scratch, `input-${index}.txt`);
    writeFileSync(input, text);
    return input;
  });
}

/** A machine that only runs the gates may lack the project's SDK, or a login to its private feed. */
async function prepare(root: string, { file, auditor }: Target): Promise<void> {
  const args = auditor.prepare?.(nameOf(file));
  if (!args) return;

  await runTool(root, { tool: auditor.tool, args, folder: folderOf(file), minutes: MINUTES }, (result) => {
    if (result.status === 0) return;
    throw new Unavailable(`${auditor.tool} ${args[0]} failed: ${causeIn(`${result.stdout}\n${result.stderr}`)}`);
  });
}

async function askNpmInstead(
  context: GateContext,
  file: string,
  locked: readonly LockedPackage[],
  scratch: string,
): Promise<Advisory[]> {
  const project = asNpmProject(locked);
  for (const [name, value] of Object.entries(project)) writeFileSync(path.join(scratch, name), JSON.stringify(value));

  // The project's settings name its registry, and no other may learn the names of its private packages.
  const settings = foldersUp(folderOf(file)).map((folder) => readText(path.join(context.root, folder, ".npmrc")));
  writeFileSync(path.join(scratch, ".npmrc"), settings.find((text) => text !== undefined) ?? "");

  return ask(context, { file, auditor: npmAuditor }, [...npmAuditor.args(), "--prefix", scratch], "");
}

async function ask({ root, read }: GateContext, target: Target, args: string[], lock: string): Promise<Advisory[]> {
  const { tool, read: readReport } = target.auditor;

  // Told to stay offline, npm asks nobody and reports that all is well.
  const isOffline = process.env.npm_config_offline === "true" || /^offline ?= ?true/m.test(read(".npmrc") ?? "");
  if (tool === "npm" && isOffline) throw new Unavailable("npm is set to work offline");

  const call = { tool, args, folder: folderOf(target.file), minutes: MINUTES, networked: true };
  return runTool(root, call, ({ stdout, stderr, status }) => {
    try {
      return readReport({ documents: jsonDocuments(stdout), status, stderr, lock });
    } catch (error) {
      if (!GONE.test(stdout + stderr)) throw error;
      throw new AddressRetired(`the registry has retired the audit address that ${tool} asks (410)`);
    }
  });
}
