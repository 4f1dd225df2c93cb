import { defaultBranchOf } from "../../../project/branches.ts";
import { tryGit } from "../../../project/git.ts";
import { memoised } from "../../../project/memo.ts";

const PRIVATE = "[private]";
/** The words that stand for what was taken out. */
const PLACEHOLDERS = ["private", "redacted", "email"];
/** This many words in a row from a session are a quotation, however common each of them is. */
const QUOTED_WORDS = 6;

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** A word, or several that make one name: a host, a path, an account or a phone number. */
const TERM = new RegExp(String.raw`(?:${WORD.source})(?:[._:/\\@+-]+(?:${WORD.source}))*`, "gu");

/**
 * Gives a way to take out of a text what only the sessions say: each quotation, and each term that neither the pushed
 * repository nor the `posted` issues hold. No pattern knows a customer's name, and a model may repeat one when asked not to.
 */
export function privateTextRemover(root: string, sessions: string, posted: string): (text: string) => string {
  const pushed = defaultBranchOf(root) ?? "HEAD";
  const said = new Set([...matchesIn(sessions, TERM), ...matchesIn(sessions, WORD)]);
  const known = new Set([...matchesIn(posted, TERM), ...matchesIn(posted, WORD), ...PLACEHOLDERS]);
  const spoken = ` ${matchesIn(sessions, WORD).join(" ")} `;

  const isInRepository = memoised(
    (term: string) => tryGit(root, ["grep", "--quiet", "-iwF", "-e", term, pushed, "--"]) !== undefined,
  );

  function isPrivate(term: string): boolean {
    const key = term.toLowerCase();
    return said.has(key) && !known.has(key) && !isInRepository(term);
  }

  function withoutTerm(term: string): string {
    return isPrivate(term) || term.match(WORD)?.some(isPrivate) ? PRIVATE : term;
  }

  return (text) => withoutQuotations(text, spoken).replace(TERM, withoutTerm);
}

function matchesIn(text: string, pattern: RegExp): string[] {
  return text.toLowerCase().match(pattern) ?? [];
}

function withoutQuotations(text: string, spoken: string): string {
  const words = matchesIn(text, WORD);
  const quoted = new Set<number>();

  for (let start = 0; start + QUOTED_WORDS <= words.length; start++) {
    if (!spoken.includes(` ${words.slice(start, start + QUOTED_WORDS).join(" ")} `)) continue;
    for (let offset = 0; offset < QUOTED_WORDS; offset++) quoted.add(start + offset);
  }

  let index = 0;
  const marked = text.replace(WORD, (word) => (quoted.has(index++) ? "\0" : word));
  return marked.replace(/\0(?:[^\p{L}\p{N}\0]*\0)*/gu, PRIVATE);
}
