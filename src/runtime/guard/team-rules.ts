import { posix } from "node:path";
import { escapeGlob, inAnyFolder, pathMatcher } from "../../ecosystem/globs.ts";
import { programName, splitWords } from "../../ecosystem/shell.ts";
import { saysPhrase } from "./arguments.ts";
import type { Command, Effect, FileEffect } from "./effect.ts";
import { covers, filesMatching, type Places, realPath, resolvePath } from "./places.ts";
import type { TeamRule } from "./policy.ts";
import { expandBraces, matchesWildcard } from "./wildcard.ts";

/** The words after the program, when the pattern is about this command's program. */
function phraseFor(command: Command, pattern: string, { home }: Places): string[] | undefined {
  const [program = "", ...phrase] = splitWords(pattern).map((word) => word.replace(/^~(?=\/|$)/, () => home));
  return matchesWildcard(programName(program.toLowerCase()), command.name) ? phrase : undefined;
}

/** Whether a team's rule is about this effect. A command matches however its options are ordered. */
export function teamRuleMatches(rule: TeamRule, effect: Effect, places: Places): boolean {
  if (effect.kind === "unreadable") return false;
  if (effect.kind !== "run") return matchesFile(rule, effect, places);

  const phrase = rule.target === "command" ? phraseFor(effect.by, rule.pattern, places) : undefined;
  return phrase !== undefined && saysPhrase(effect.by.args, phrase.at(-1) === "*" ? phrase.slice(0, -1) : phrase);
}

function matchesFile({ decision, target, pattern, exceptions }: TeamRule, effect: FileEffect, places: Places): boolean {
  if (target !== (effect.kind === "read" ? "read" : "write")) return false;

  const globs = absoluteGlobs(pattern, places);
  const excepted = exceptions.flatMap((glob) => absoluteGlobs(glob, places)).map((glob) => `!${glob}`);
  const matches = pathMatcher([...globs, ...excepted], { broadly: true });
  const isListed = (file: string): boolean => matches(file.replace(/^\//, ""));
  if (decision === "allow") return isListed(realPath(effect.path));

  const fixedPart = (glob: string): string => glob.split("/*")[0]?.replaceAll("\\", "") ?? "";
  const isAbove = (glob: string): boolean => covers(effect.path, fixedPart(glob));
  if (effect.kind === "delete" && globs.some(isAbove)) return true;
  return [effect.path, realPath(effect.path), ...filesMatching(effect.path)].some(isListed);
}

/** A rule may also be about files outside the repository, so a slash in front stands for either root. */
function absoluteGlobs(pattern: string, { root, home }: Places): string[] {
  const under = (folder: string, glob: string): string => posix.join(escapeGlob(folder), glob);

  return expandBraces(pattern.replaceAll("\\", "/")).flatMap((glob) => {
    if (glob.startsWith("~/")) return [under(home, glob.slice(2))];
    if (/^[a-z]:\//i.test(glob)) return [glob];
    return glob.startsWith("/") ? [resolvePath(root, glob), under(root, glob)] : [under(root, inAnyFolder(glob))];
  });
}

/**
 * The part of a command that an allow rule spells out, or undefined when the command starts differently. Only that
 * part is excused, so that allowing `git push` does not allow `git push --force`. A final `*` takes in the rest.
 */
export function allowedPart(rule: TeamRule, command: Command, places: Places): Command | undefined {
  const phrase = rule.target === "command" ? phraseFor(command, rule.pattern, places) : undefined;
  if (!phrase) return undefined;

  const isOpen = phrase.at(-1) === "*";
  const words = isOpen ? phrase.slice(0, -1) : phrase;
  const fits = (word: string, given?: string): boolean =>
    given === word || (given !== undefined && !given.includes("/..") && matchesWildcard(word, given));
  if (!words.every((word, index) => fits(word, command.args[index]))) return undefined;

  return isOpen ? command : { ...command, args: command.args.slice(0, words.length) };
}
