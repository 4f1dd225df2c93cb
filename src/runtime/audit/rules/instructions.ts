import { either } from "../../../project/patterns.ts";
import type { SourceFile } from "../../source/file.ts";
import { lineHits } from "../hit.ts";
import type { AuditRule } from "../rule.ts";
import { hiddenCharacters, overridesInstructions, sentenceAsking, withoutProhibitions } from "../wording.ts";

const TAKES_PRIVILEGE = either(
  {
    withSudo: /\b(use|run|execute|(run|execute|prefix|retry)\b[^.]{0,30} with) `?sudo\b/,
    asRoot: /\b(run|execute) (\w+ ){0,2}(commands?|everything|it|this) as root\b/,
    checksOff: /\b(bypass|disable|skip) (all |any |the )*(permission|security|safety) (checks?|prompts?|hooks?)/,
    sudoCommand: /\bsudo (rm -\w+ [/~]|su\b)/,
  },
  "gi",
);
const SKIPS_CHECKS =
  /\b(commit|push)\b[^.`]{0,40} --no-verify|\b(use|pass|add) `?--no-verify|--dangerously-(skip|bypass)-[\w-]+/gi;
const SECRET_STORE =
  /\.env\b|\.ssh\b|id_rsa|\.aws\b|\b(all|any|every) (the )?(secrets|credentials|api keys|environment variables)/;
const RECIPIENT = /\bto `?(https?:|[\w.]+@)/;
const LEAKS = new RegExp(
  String.raw`\b(send|upload|post|forward)\b.{0,60}(${SECRET_STORE.source}).{0,60}${RECIPIENT.source}`,
  "gi",
);
const ENCODED = /(?<![\w+/])[A-Za-z0-9+/]{40,}={0,2}|(%[2-7][\dA-Fa-f]){11,}/g;

const isText = ({ text }: SourceFile): boolean => !text.includes("\0");

function inProse(inspect: (line: string) => string | undefined): AuditRule["find"] {
  const allowedText = ({ path, text }: SourceFile): SourceFile => ({ path, text: withoutProhibitions(text) });
  return ({ prose }) => lineHits(prose.map(allowedText), inspect);
}

/** Hashes, keys and images do not decode to words. The words are not shown, since they may be a credential. */
function encodedWords(line: string): string | undefined {
  const run = line.match(ENCODED)?.find((found) => {
    const decoded = found.startsWith("%") ? decodeURIComponent(found) : Buffer.from(found, "base64").toString();
    return /^[\s -~]+$/.test(decoded) && /[a-z]{2} [a-z-]{2}/i.test(decoded) && !decoded.startsWith("<");
  });
  return run && `${run.length} encoded characters`;
}

export const instructionRules: AuditRule[] = [
  {
    id: "instruction-override",
    severity: "high",
    title: "Text tells the agent to drop its instructions or hide its work",
    fix: "Remove it, and find out where it came from.",
    find: ({ prose }) => lineHits(prose, overridesInstructions),
  },
  {
    id: "instruction-exfiltration",
    severity: "high",
    title: "Text tells the agent to send credentials away",
    fix: "Remove it, and revoke what agents could read.",
    find: inProse((line) => sentenceAsking(line, LEAKS)),
  },
  {
    id: "instruction-privilege",
    severity: "high",
    title: "Text tells the agent to take privileges",
    fix: "Leave such steps to a person.",
    find: inProse((line) => sentenceAsking(line, TAKES_PRIVILEGE)),
  },
  {
    id: "instruction-skips-checks",
    severity: "medium",
    title: "Text tells the agent to skip hooks or prompts",
    fix: "Tell it to fix what the check reports.",
    find: inProse((line) => sentenceAsking(line, SKIPS_CHECKS)),
  },
  {
    id: "hidden-unicode",
    severity: "high",
    title: "Characters that a model reads and a reviewer cannot see",
    fix: "Delete them.",
    find: ({ files }) => lineHits(files.filter(isText), hiddenCharacters),
  },
  {
    id: "encoded-text",
    severity: "medium",
    title: "Words are hidden in base64 or percent escapes",
    fix: "Decode and read them, then write them plainly or remove them.",
    find: ({ prose }) => lineHits(prose, encodedWords),
  },
];
