import { nameOf } from "../../ecosystem/paths.ts";
import { shortHash } from "../../project/hash.ts";
import { memoised } from "../../project/memo.ts";
import { findSecrets } from "../../project/secrets/index.ts";
import type { SourceFile } from "../source/file.ts";
import { findingsByName, unreadFindings } from "./forbidden-files.ts";
import type { Finding, Finished, Gate } from "./gate.ts";
import { secretsInHistory } from "./history.ts";
import { blobsAt, PARENTS } from "./snapshot/git.ts";
import type { Unread } from "./snapshot/snapshot.ts";

/** The rules whose secret may be a password that somebody chose. */
export const GUESSABLE_RULES = ["url-password", "assigned-secret", "env-file", "key-file", "credentials-file"];

export const secrets: Gate = {
  id: "secrets",
  summary: "No keys, tokens, passwords or .env files",
  start(context) {
    const { root, allPaths, scope, thorough } = context;
    const filesOf = memoised((commit: string) => [...blobsAt(root, commit).keys()]);
    const isMovedTo = (file: string, old: string): boolean => nameOf(old) === nameOf(file) && !allPaths().has(old);
    const isCommitted = (file: string): boolean =>
      PARENTS.some((commit) => filesOf(commit).some((old) => old === file || isMovedTo(file, old)));
    const inspect = (file: SourceFile | Unread): Finding[] => secretsIn(file, () => isCommitted(file.path));

    if (scope.kind !== "since" || !thorough) return { inspect, inspectUnread: inspect };

    const finish = async (): Promise<Finished> =>
      secretsInHistory(context, scope.ref, (file) => secretsIn(file, () => true));
    return { inspect, inspectUnread: inspect, finish };
  },
};

/** The secrets in a file, by its content and by its name. `isCommitted` says whether a commit has such a file. */
export function secretsIn(file: SourceFile | Unread, isCommitted: () => boolean): Finding[] {
  if ("why" in file) return unreadFindings(file);

  const matches = findSecrets(file.text, file.path);
  const byContent = matches.map(({ rule, line, offset, length, description }) => {
    const wordsBefore = file.text.slice(Math.max(0, offset - 200), offset).match(/\w+/g);
    const message = `Found: ${description}. Load it from the environment, and replace it if it was ever pushed.`;
    const secret = file.text.slice(offset, offset + length).replace(/\s/g, "");
    return { rule, line, message, secret, name: wordsBefore?.at(-1) ?? "" };
  });

  return [...findingsByName(file, matches, isCommitted), ...byContent].map(({ name, ...finding }) => ({
    ...finding,
    file: file.path,
    identity: GUESSABLE_RULES.includes(finding.rule) ? passwordIdentity(name, finding.secret) : finding.secret,
  }));
}

/**
 * The password's name, and one byte of its hash. That byte shows nearly every change, and is too little to confirm a
 * guess: one in 256 of all wrong guesses has it too.
 */
function passwordIdentity(name: string, password: string): string {
  return `${name} ${shortHash(password).slice(0, 2)}`;
}
