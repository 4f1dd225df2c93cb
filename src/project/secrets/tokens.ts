import { groupBy } from "../collections.ts";
import { memoised, once } from "../memo.ts";
import type { Candidate, Likelihood } from "./candidate.ts";
import { type Format, PROVIDER_FORMATS } from "./formats.ts";
import type { Run } from "./runs.ts";
import { isPlaceholder, looksRandom } from "./values.ts";

/** A token starts a word, or follows an escape such as \n or %3D. */
const WORD_START = "(?:(?<![A-Za-z\\d])|(?<=\\\\[nrt]|%[\\dA-F]{2}))";
/** Firebase puts a Google API key in every client app, beside these names. It is an identifier and not a secret. */
const FIREBASE_CLIENT = /authDomain|messagingSenderId|mobilesdk_app_id|GOOGLE_APP_ID|FIREBASE_AUTH_DOMAIN/;
/** The claims of jwt.io's example, and of Supabase's public and local keys. */
const PUBLIC_CLAIMS = /"sub": ?"1234567890"|"role": ?"anon"|"iss": ?"supabase-demo"/;

const FORMATS_BY_MARK = groupBy(
  PROVIDER_FORMATS.flatMap((format) => format.marks.map((mark) => ({ mark, format }))),
  ({ mark }) => mark,
);

/** A lone "." or ":" is in most runs of code, and the formats that it marks are all at least this long. */
const SHORTEST_PUNCTUATED = 44;

const marksOfAtLeast = memoised((length: number) => {
  const marks = [...FORMATS_BY_MARK.keys()].filter((mark) => mark.length >= length);
  return new RegExp(alternatives(marks.sort((a, b) => b.length - a.length)), "g");
});

const patternOf = memoised(({ marks, after, before }: Format) => {
  const source = `(?<=${WORD_START}(${expand(before)}))${alternatives(marks)}${expand(after)}(?![A-Za-z\\d])`;
  return new RegExp(source, "y");
});

/** Tokens in a provider's own format, whatever name they stand under. */
export function providerTokens(text: string, runs: readonly Run[]): Candidate[] {
  const found: Candidate[] = [];
  const isFirebaseClient = once(() => FIREBASE_CLIENT.test(text));

  for (const { run, index } of runs) {
    const marks = marksOfAtLeast(run.length < SHORTEST_PUNCTUATED ? 2 : 1);
    marks.lastIndex = 0;

    for (let mark = marks.exec(run); mark; mark = marks.exec(run)) {
      const token = tokenAt(text, index + mark.index, mark[0]);
      const last = found.at(-1);
      if (!token || (last && token.offset < last.offset + last.length)) continue;

      found.push(token.rule === "google" && isFirebaseClient() ? { ...token, verdict: "harmless" } : token);
      marks.lastIndex = token.offset + token.length - index;
    }
  }
  return found;
}

function tokenAt(text: string, at: number, mark: string): Candidate | undefined {
  for (const { format } of FORMATS_BY_MARK.get(mark) ?? []) {
    const pattern = patternOf(format);
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) continue;

    const { rule, name } = format;
    const [whole, before = ""] = match;
    const verdict = judge(rule, before + whole.slice(mark.length));
    const place = { offset: at - before.length, length: before.length + whole.length };
    return { rule, description: `${name} credential`, verdict, ...place };
  }
  return undefined;
}

function judge(rule: string, body: string): Likelihood {
  if (isPlaceholder(body)) return "harmless";
  // Sixteen capitals are too few to tell noise from words, and no word starts like an AWS key.
  if (rule !== "aws" && !looksRandom(body)) return "doubtful";
  if (rule !== "jwt") return "certain";

  const claims = Buffer.from(body.split(".")[1] ?? "", "base64url").toString();
  return PUBLIC_CLAIMS.test(claims) ? "doubtful" : "likely";
}

function expand(pattern: string): string {
  return pattern.replaceAll("@", "[A-Za-z\\d]").replaceAll("#", "[a-fA-F\\d]").replaceAll("~", "[\\w-]");
}

function alternatives(marks: readonly string[]): string {
  return `(?:${marks.join("|").replaceAll(".", "\\.")})`;
}
