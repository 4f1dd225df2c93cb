import { once } from "../memo.ts";
import { assignedSecrets } from "./assignments.ts";
import type { Candidate } from "./candidate.ts";
import { kubernetesSecrets } from "./kubernetes.ts";
import { loginPasswords } from "./logins.ts";
import { prefixedTokens } from "./prefixed.ts";
import { privateKeys } from "./private-keys.ts";
import { longRuns } from "./runs.ts";
import { isSampleFile } from "./samples.ts";
import { providerTokens } from "./tokens.ts";
import { urlPasswords } from "./urls.ts";
import { visibleText } from "./visible.ts";

export { isPlaceholder, isReference } from "./values.ts";

/** Where a secret is. It never holds the value. */
export interface SecretMatch {
  rule: string;
  line: number;
  offset: number;
  length: number;
  /** A noun phrase, such as "GitHub credential". */
  description: string;
}

export const REDACTED = "[redacted]";

/** An edit of up to this length is searched in less time than it takes to tell what kind of file it is in. */
const SHORT_TEXT = 4096;

/** Prose and API descriptions, but not what agents are given to act on: AGENTS.md, or a file in a client's folder. */
const MANUAL = /^(?!(.*\/)?(\.|(agents|claude|gemini|skill)\b)).*(\.(mdx?|rst|adoc|apib)|(openapi|swagger)[^/]*)$/i;
/** What a manual shows in a request or a response. A variable such as NPM_TOKEN is a setting, and not one of these. */
const BEFORE_SESSION_TOKEN = /(token|Token|Bearer|Basic)\W{1,6}$/;
const BEFORE_EXAMPLE = /(\b[eE]xample["']?(:| =) ?|\* @example\s(?:(?!\*\/)[\s\S])*|>>> .*)["']?(Bearer )?$/;

/** The secrets in a text, in order. `path` tells tests, manuals and templates, where made-up values are expected, from the rest. */
export function findSecrets(original: string, path: string): SecretMatch[] {
  const { text, inOriginal } = visibleText(original);
  const isSample = once(() => isSampleFile(path));
  // A value under a telling name is never certain, so a sample need not be searched for one.
  const assigned = text.length > SHORT_TEXT && isSample() ? [] : assignedSecrets(text, { withDoubtful: false });
  const secrets = candidates(text, assigned).filter(
    (each) =>
      each.verdict === "certain" || (each.verdict === "likely" && !isSample() && !isIllustration(each, text, path)),
  );

  let line = 1;
  let lineEnd = text.indexOf("\n");

  return secrets.map(({ rule, offset, length, description }) => {
    for (; lineEnd !== -1 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return { rule, line, ...inOriginal({ offset, length }), description };
  });
}

function isIllustration({ rule, offset }: Candidate, text: string, path: string): boolean {
  const before = text.slice(Math.max(0, offset - 100), offset);
  return BEFORE_EXAMPLE.test(before) || (MANUAL.test(path) && (rule === "jwt" || BEFORE_SESSION_TOKEN.test(before)));
}

/** The text with each secret replaced, and each weak password, which `findSecrets` lets through. A second pass changes nothing. */
export function redactSecrets(original: string): string {
  const { text, inOriginal } = visibleText(original);
  let redacted = "";
  let end = 0;

  for (const candidate of candidates(text, assignedSecrets(text, { withDoubtful: true }))) {
    const { offset, length } = inOriginal(candidate);
    if (candidate.verdict === "harmless" || original.slice(offset, offset + length).includes(REDACTED)) continue;

    redacted += original.slice(end, offset) + REDACTED;
    end = offset + length;
  }
  return redacted + original.slice(end);
}

/** In order, and without overlaps: where two scanners see the same value, the more exact one has the say. */
function candidates(text: string, assigned: Candidate[]): Candidate[] {
  const runs = longRuns(text);
  const encoded = kubernetesSecrets(text, (decoded) => findSecrets(decoded, "").length > 0);
  const exact = [privateKeys(text), providerTokens(text, runs), urlPasswords(text), encoded];
  return [...exact, assigned, loginPasswords(text), prefixedTokens(text, runs)].reduce(addWhereFree);
}

function addWhereFree(taken: Candidate[], more: Candidate[]): Candidate[] {
  let next = 0;

  const free = more.filter(({ offset, length }) => {
    let other = taken[next];
    while (other && other.offset + other.length <= offset) other = taken[++next];
    return !other || other.offset >= offset + length;
  });
  return [...taken, ...free].sort((a, b) => a.offset - b.offset);
}
