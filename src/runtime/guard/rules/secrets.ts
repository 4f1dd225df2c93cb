import { findSecrets } from "../../../project/secrets/index.ts";
import { readText } from "../../../project/text.ts";
import { isOneOf } from "../arguments.ts";
import { isIgnored, topOf } from "../checkouts.ts";
import { CREDENTIAL, type Effect, type FileEffect } from "../effect.ts";
import {
  below,
  filesAt,
  filesMatching,
  isInTemp,
  nameOf,
  type Places,
  realPath,
  resolvePath,
  statOf,
} from "../places.ts";
import { holdsSecrets, isEnvFile, isIgnoredWithToken, isPrivateKey } from "../secret-files.ts";
import { isInThrowawayClone } from "./git.ts";
import type { Rule, RuleContext } from "./rule.ts";

/** A .env that came with a throwaway clone holds none of the user's secrets, unless it is a copy of the project's. */
function cameWithClone(file: string, context: RuleContext): boolean {
  if (!isEnvFile(nameOf(file).toLowerCase(), file) || !isInThrowawayClone(file, context)) return false;

  const own = `${context.root}/${below(topOf(file) ?? "", file) ?? nameOf(file)}`;
  const text = readText(file);
  const isCopiedNow = context.effects.some(({ kind, by }) => kind === "write" && isOneOf(by?.name, "cp mv ln rsync"));
  return !isCopiedNow && (text === undefined || text !== readText(own));
}

/** `cat key.pem cert.pem > server.pem` shows nothing, and makes a file that is guarded as the key is. */
function joinsIntoKeyFile({ into, by }: FileEffect & { kind: "read" }, { effects }: RuleContext): boolean {
  if (into === undefined || by?.name !== "cat" || !/\.(pem|key)$/i.test(into)) return false;
  return !effects.some((effect) => effect.kind === "read" && effect.path === into);
}

function readsSecret(effect: Effect, context: RuleContext): boolean {
  if (effect.kind === "run") return effect.showsCredential === true;
  if (effect.kind !== "read") return false;

  const isLoaded = isOneOf(effect.by?.name, "source .");
  // A project's scripts load its settings as a matter of course, and show nothing by that.
  if (effect.origin && (isLoaded || effect.by === undefined || effect.into !== undefined)) return false;

  const isSecret = (file: string): boolean => {
    if (isPrivateKey(nameOf(file).toLowerCase(), file)) return !joinsIntoKeyFile(effect, context);
    if (holdsSecrets(file)) return !cameWithClone(file, context);
    // A project's .npmrc mostly holds settings. The token is in the user's.
    return below(context.home, file) === ".npmrc" || (!isLoaded && isIgnoredWithToken(file, context.root));
  };
  return [...new Set([effect.path, realPath(effect.path), ...filesMatching(effect.path)])].some(isSecret);
}

/** `[ -f .env ] || cp .env.example .env` writes only where there is nothing to lose. */
function looksFirst({ path }: FileEffect, { effects }: RuleContext): boolean {
  return effects.some(({ kind, by }) => {
    if (kind !== "run" || !isOneOf(by.name, "test [ test-path")) return false;
    return by.args.some((word) => resolvePath(by.cwd, word) === path);
  });
}

function overwritesSecret(effect: Effect, context: RuleContext): boolean {
  const isLost =
    effect.kind === "write" ? effect.extent !== "adds" : effect.kind === "delete" && effect.by?.name !== "mv";
  if (!isLost || !("path" in effect)) return false;
  if (below(context.root, effect.path) === undefined && isInTemp(effect.path, context)) return false;

  const isSecret = (file: string): boolean =>
    (holdsSecrets(file) && statOf(file)?.isFile() === true) || isIgnoredWithToken(file, context.root);
  return filesAt(effect.path).some(isSecret) && !(effect.kind === "write" && looksFirst(effect, context));
}

/** Names the kind of credential and its line, never its value. */
function writtenCredential(effect: Effect, { root }: Places): string | false {
  if (effect.kind !== "write") return false;

  const isPrinted = effect.content.includes(CREDENTIAL);
  if (!isPrinted && effect.content.length < 8) return false;

  const file = below(root, realPath(effect.path));
  if (!file || file.startsWith(".git/")) return false;
  if (isPrinted) return !isIgnored(root, file) && "the output of a command that prints one";

  const found = findSecrets(effect.content, file);
  const kept = effect.replaced && found.length > 0 ? new Set(effect.replaced.split(/\r?\n/)) : undefined;
  const lines = kept ? effect.content.split(/\r?\n/) : [];
  const added = found.find(({ line }) => !kept?.has(lines[line - 1] ?? ""));
  return added !== undefined && !isIgnored(root, file) && `${added.rule}, line ${added.line} of the new text`;
}

export const secretRules: Rule[] = [
  {
    id: "read-secret",
    summary: "reads a file of secrets, or prints a credential",
    advice:
      "Its values would end up in the transcript. Read .env.example for the names, test for one with `grep -q`, " +
      "search with `git grep` or `--exclude`, or hand it straight to the program that needs it, as with `--env-file` or `$(…)`.",
    matches: readsSecret,
  },
  {
    id: "write-credential",
    summary: "puts a credential in a file that git does not ignore",
    advice: "It would be committed. Read it from an environment variable, and keep the value in a git-ignored .env.",
    matches: writtenCredential,
  },
  {
    id: "overwrite-secret",
    follows: "read-secret",
    summary: "overwrites or deletes a file of secrets",
    advice: "Its values may exist nowhere else. Append to it with `>>`, or tell the user what should change.",
    matches: overwritesSecret,
  },
];
