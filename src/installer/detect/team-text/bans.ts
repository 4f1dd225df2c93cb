import { codeSpans, sentencesOf } from "../../../ecosystem/clients/passages.ts";
import { pathMatcher } from "../../../ecosystem/globs.ts";
import { joinPath } from "../../../ecosystem/paths.ts";
import { simpleCommands, splitWords, type Words } from "../../../ecosystem/shell.ts";
import { callOf } from "../../../ecosystem/tasks/index.ts";
import type { CommandKind } from "../../../project/config/workspaces.ts";
import type { TeamText } from "./read.ts";

/** The team's word that an agent is not to run something. */
export interface Ban {
  file: string;
  /** A command, a script's name or a kind of command. */
  words: Words;
  /** It holds only in some circumstances, as in "never run `npm test` in watch mode". */
  isQualified: boolean;
  holdsIn(workspace: string): boolean;
}

const REFUSAL = /\b(?:do not|don['’]t|never|must not|should not|avoid)(?: ever)? (?:run|use|execute|running|using)\b:?/;
const NAMED = /(?:the |a |any )?(?:root |production )?(?:`[^`]+`|builds?\b|tests\b)(?: commands?| scripts?)?/;
const AND = /(?:,|,? or|,? and|,? nor| ?\/) ?/;
const BAN = new RegExp(`${REFUSAL.source} (${NAMED.source}(?:${AND.source}${NAMED.source})*)(.*)`, "i");

/** Words after a ban that do not narrow it, as in "never run `make` unless asked". */
const NO_QUALIFIER =
  /^\s*($|[.,;:!(—–-]|(unless|because|yourself|directly|automatically|without (asking|being asked))\b)/i;

export function bansIn(texts: readonly TeamText[], workspaces: readonly string[]): Ban[] {
  return texts.flatMap(({ file, home, isRule, passages }) =>
    passages.flatMap(({ kind, text, lead }) => {
      if (kind !== "prose") return [];

      const line = withLead(lead, text).replace(/\*\*(?![^`\s]*`)/g, "");
      return sentencesOf(line).flatMap((sentence): Ban[] => {
        const [, named, rest = ""] = BAN.exec(sentence) ?? [];
        if (named === undefined) return [];

        const holdsIn = /\broot `/.test(named) ? isRoot : reachOf(line, isRule ? "." : home, workspaces);
        const plain = named.replace(/`[^`]*`/g, "").match(/build|test/gi) ?? [];
        const all = [...codeSpans(named), ...plain.map((word) => word.toLowerCase())];
        return all.map((each) => ({ file, words: splitWords(each), isQualified: !NO_QUALIFIER.test(rest), holdsIn }));
      });
    }),
  );
}

/** A build writes files and proves little, so even a qualified ban drops it. Any other command needs an unqualified ban. */
export function banOn(command: string, kind: CommandKind, workspace: string, bans: readonly Ban[]): Ban | undefined {
  const parts = simpleCommands(command).map(({ words }) => words);

  return bans.find(({ words, isQualified, holdsIn }) => {
    if (!holdsIn(workspace) || (isQualified && kind !== "build")) return false;
    return words.join(" ") === kind || parts.some((part) => isSameCommand(words, part));
  });
}

/** `npm run build` is `build` and `pnpm build`, and `pnpm exec tsc --noEmit` is `tsc --noEmit`. */
function isSameCommand(banned: Words, command: Words): boolean {
  const [bannedCall, call] = [callOf(banned), callOf(command)];
  if (bannedCall && call) {
    const isPlain = bannedCall.args.length === 0 && !bannedCall.packages && !bannedCall.folder;
    if (isPlain && bannedCall.runner === call.runner) return bannedCall.names.join() === call.names.join();
  }
  return ` ${command.join(" ")}`.endsWith(` ${banned.join(" ")}`);
}

/** An item under "Do not run:" or "Never:" is read as the end of that sentence. */
function withLead(lead: string, text: string): string {
  const opening = lead.replace(/[:*\s]+$/, "");
  return opening === "" ? text : `${opening} ${text.replace(/^\s*([-*+]|\d+\.)\s+/, "")}`;
}

/** A line that names workspaces speaks of those, and of the root, whose command usually runs theirs. */
function reachOf(line: string, home: string, workspaces: readonly string[]): (workspace: string) => boolean {
  const folders = codeSpans(line).filter((span) => span.includes("/") && !span.includes(" "));
  const isNamed = pathMatcher(folders.map((folder) => joinPath(home, folder)));
  if (workspaces.some(isNamed)) return (workspace) => isRoot(workspace) || isNamed(workspace);

  return (workspace) => isRoot(home) || `${workspace}/`.startsWith(`${home}/`);
}

function isRoot(folder: string): boolean {
  return folder === ".";
}
