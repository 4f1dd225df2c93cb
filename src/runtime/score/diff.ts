import * as z from "zod/mini";
import { HarnessError } from "../../project/errors.ts";
import { parseJson, recordOf } from "../../project/json/parse.ts";
import { parseWith } from "../../project/schema.ts";
import { readText } from "../../project/text.ts";
import type { Points, ScoreReport } from "./index.ts";

/** The part of a report that a comparison needs. Reports from harness-score have it too. */
const earlierSchema = z.object({
  truncated: z.optional(z.boolean()),
  level: z.object({ index: z.number(), name: z.string() }),
  score: z.object({ earned: z.number(), max: z.number(), percent: z.number() }),
  dimensions: z.array(z.object({ id: z.string(), percent: z.number() })),
  checks: z.array(z.object({ id: z.string(), passed: z.boolean(), severity: z.optional(z.string()) })),
});

export type EarlierScore = z.output<typeof earlierSchema>;

export interface ScoreDiff {
  level: { before: number; beforeName: string; after: number; afterName: string; delta: number };
  score: { before: Points; after: Points; deltaEarned: number; deltaPercent: number };
  dimensions: { id: string; title: string; before: number; after: number; delta: number }[];
  checksChanged: { id: string; title: string; points: number; change: "newly-passing" | "newly-failing" }[];
  /** Checks that counted and passed, and now fail. Turning one off in the same change does not hide it. */
  regressions: string[];
  maturityModelChanged: boolean;
  presetChanged: boolean;
}

export function readEarlierScore(file: string): EarlierScore {
  const remedy = "Write one with `score --json > baseline.json`.";
  const text = readText(file);
  if (text === undefined) throw new HarnessError("there is no such file", { file, remedy });

  const value = parseJson(text, file);
  const earlier = parseWith(earlierSchema, recordOf(value).current ?? value, { file });
  if (earlier.truncated) throw new HarnessError("its scan was incomplete", { file, remedy });
  return earlier;
}

export function diffScores(before: EarlierScore, after: ScoreReport): ScoreDiff {
  const earlier = new Map(before.checks.map((check) => [check.id, check]));
  const wasOff = (id: string): boolean => earlier.get(id)?.severity === "off";
  const changed = after.checks.filter(({ id, passed }) => earlier.get(id)?.passed === !passed);

  return {
    level: {
      before: before.level.index,
      beforeName: before.level.name,
      after: after.level.index,
      afterName: after.level.name,
      delta: after.level.index - before.level.index,
    },
    score: {
      before: before.score,
      after: after.score,
      deltaEarned: after.score.earned - before.score.earned,
      deltaPercent: after.score.percent - before.score.percent,
    },
    dimensions: after.dimensions.map(({ id, title, percent }) => {
      const was = before.dimensions.find((dimension) => dimension.id === id)?.percent ?? 0;
      return { id, title, before: was, after: percent, delta: percent - was };
    }),
    checksChanged: changed.map(({ id, title, points, passed }) => ({
      id,
      title,
      points,
      change: passed ? "newly-passing" : "newly-failing",
    })),
    regressions: changed.filter(({ id, passed }) => !passed && !wasOff(id)).map(({ id }) => id),
    maturityModelChanged: before.score.max !== after.score.max,
    presetChanged: after.checks.some(({ id, severity }) => (severity === "off") !== wasOff(id)),
  };
}
