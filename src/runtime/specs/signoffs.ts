import path from "node:path";
import * as z from "zod/mini";
import { HarnessError } from "../../project/errors.ts";
import { tryGit } from "../../project/git.ts";
import { shortHash } from "../../project/hash.ts";
import { PATHS } from "../../project/paths.ts";
import { listRecords, parseJsonRecord, sameName, today, writeJsonRecord } from "../../project/record-files.ts";
import { readText } from "../../project/text.ts";
import type { Spec, SpecFile } from "./parse.ts";

const SIGNOFFS_VERSION = 1;

const signature = {
  spec: z.string(),
  /** What the spec said when this was signed. */
  specHash: z.string(),
  reason: z.string().check(z.trim(), z.minLength(1)),
  by: z.optional(z.string()),
  date: z.string(),
};
const overrideSchema = z.object({ ambiguity: z.number(), ...signature });
const judgmentSchema = z.object({ criterion: z.string(), verdict: z.enum(["pass", "fail"]), ...signature });

const signoffsSchema = z.object({
  version: z.literal(SIGNOFFS_VERSION),
  overrides: z._default(z.array(overrideSchema), []),
  judgments: z._default(z.array(judgmentSchema), []),
});

export type Override = z.output<typeof overrideSchema>;
export type Judgment = z.output<typeof judgmentSchema>;
type Signoffs = z.output<typeof signoffsSchema>;

/** Each signoff has a file of its own, so that branches merge. It is JSON, because every YAML file here is a spec. */
export function signoffsPath({ topic }: SpecFile): string {
  return `${PATHS.specs}/${topic}/signoffs`;
}

/** Of what a spec says, so that formatting it or approving it changes nothing. */
export function specHash({ content }: Spec): string {
  return shortHash(JSON.stringify({ ...content, approved: undefined }));
}

/** What people decided about a topic, oldest first. Release 0.1.0 kept all of it in signoffs.json. */
export function readSignoffs(root: string, spec: SpecFile): Omit<Signoffs, "version"> {
  const folder = signoffsPath(spec);
  const all = [`${folder}.json`, ...listRecords(root, folder, /\.json$/)].flatMap((file) => {
    const text = readText(path.join(root, file));
    return text === undefined ? [] : parseJsonRecord(signoffsSchema, text, file, SIGNOFFS_VERSION);
  });

  return { overrides: all.flatMap(({ overrides }) => overrides), judgments: all.flatMap(({ judgments }) => judgments) };
}

/** The name starts with the time, which puts the files in order. */
function addSignoff(root: string, spec: Spec, signoff: Partial<Signoffs>): void {
  const name = `${new Date().toISOString().replace(/[-:.]/g, "")}-${shortHash(JSON.stringify(signoff)).slice(0, 6)}`;
  writeJsonRecord(root, `${signoffsPath(spec)}/${name}.json`, { version: SIGNOFFS_VERSION, ...signoff });
}

function sign(root: string, spec: Spec, reason: string, by?: string): Omit<Override, "ambiguity"> {
  return {
    spec: spec.path,
    specHash: specHash(spec),
    reason,
    by: by ?? tryGit(root, ["config", "user.name"]),
    date: today(),
  };
}

export function recordOverride(root: string, spec: Spec, ambiguity: number, reason: string): Override {
  const override = { ambiguity, ...sign(root, spec, reason) };

  addSignoff(root, spec, { overrides: [override] });
  return override;
}

export function recordJudgment(
  root: string,
  spec: Spec,
  { criterion: id, verdict, reason, by }: Pick<Judgment, "criterion" | "verdict" | "reason" | "by">,
): Judgment {
  const judged = spec.content.acceptance_criteria.filter(({ verification }) => verification !== "automated");
  const criterion = judged.find((criterion) => sameName(criterion.id, id))?.id;
  if (criterion === undefined) {
    const others = judged.length === 0 ? "" : ` These take one: ${judged.map((each) => each.id).join(", ")}.`;
    throw new HarnessError(`${id} is not a manual criterion of this spec`, {
      file: spec.path,
      remedy: `A judgment cannot stand in for a test.${others}`,
    });
  }

  const judgment = { criterion, verdict, ...sign(root, spec, reason, by) };

  addSignoff(root, spec, { judgments: [judgment] });
  return judgment;
}
