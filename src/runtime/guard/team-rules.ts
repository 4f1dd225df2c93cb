import { saysPhrase } from "./arguments.ts";
import type { Command, Effect } from "./effect.ts";
import { covers, filesMatching, type Places, realPath, resolvePath, segmentsOf } from "./places.ts";
import type { TeamRule } from "./policy.ts";
import { programName } from "./shell/scope.ts";
import { expandBraces, matchesGlob, matchesWildcard } from "./wildcard.ts";

/** The words after the program, when the pattern is about this command's program. */
function phraseFor(command: Command, pattern: string, { home }: Places): string[] | undefined {
  const words = [...pattern.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map((match) => match[1] ?? match[2] ?? match[0]);
  const [program = "", ...phrase] = words.map((word) => word.replace(/^~(?=\/|$)/, () => home));
  return matchesWildcard(programName(program), command.name) ? phrase : undefined;
}

/** Whether a team's rule is about this effect. A command matches however its options are ordered. */
export function teamRuleMatches({ decision, target, pattern }: TeamRule, effect: Effect, places: Places): boolean {
  if (effect.kind === "unreadable") return false;
  if (effect.kind !== "run") {
    if (target !== (effect.kind === "read" ? "read" : "write")) return false;

    const globs = globsOf(pattern, places);
    const isListed = (file: string): boolean => globs.some((glob) => matchesGlob(segmentsOf(glob), segmentsOf(file)));
    if (decision === "allow") return isListed(realPath(effect.path));

    const deletesAbove =
      effect.kind === "delete" && globs.some((glob) => covers(effect.path, glob.split("/*")[0] ?? ""));
    return deletesAbove || [effect.path, realPath(effect.path), ...filesMatching(effect.path)].some(isListed);
  }

  const phrase = target === "command" ? phraseFor(effect.by, pattern, places) : undefined;
  return phrase !== undefined && saysPhrase(effect.by.args, phrase.at(-1) === "*" ? phrase.slice(0, -1) : phrase);
}

/** As in .gitignore, a glob with no slash applies in every folder of the repository. */
function globsOf(pattern: string, { root, home }: Places): string[] {
  return expandBraces(pattern.replaceAll("\\", "/")).flatMap((glob) => {
    const anchored = glob.slice(0, -1).includes("/") ? glob.replace(/^~\//, () => `${home}/`) : `**/${glob}`;
    return [resolvePath(root, anchored), ...(glob.startsWith("/") ? [root + glob] : [])];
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
