import { isOneOf } from "./arguments.ts";

// The words by which any program, SDK or web service says that it deletes data.

/** Programs use these for what cannot be had back. `remove` and `rm` are as often said of a plugin or a setting. */
export const FINAL = "delete destroy purge wipe erase nuke obliterate unpublish";
export const DELETING = `${FINAL} del remove rm rb drop terminate truncate prune flush expunge deregister dispose`;
/** These delete only when they are said of data, as in `db reset`. */
export const EMPTYING = "reset clear empty";

/** What holds data that exists nowhere else. */
export const DATA_NOUNS =
  "bucket blob object volume vol disk filesystem fs share snapshot backup archive secret vault keyvault keyring " +
  "database db table collection dataset keyspace schema warehouse index indices indexes queue topic stream " +
  "subscription vhost repo repository repositories registry release project cluster instance namespace tenant zone " +
  "data datastore storage partition shard vm site dashboard mailbox recyclebin eventlog";

/** The words of `delete-bucket`, `pg:backups` or `DeleteTable`, in lower case. */
export function partsOf(word: string): string[] {
  return word.split(/[:_.-]|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase());
}

/** Whether a noun, or its singular, is in a list. */
export function isAmong(word: string, nouns: string): boolean {
  return isOneOf(word, nouns) || isOneOf(word.replace(/s$/, ""), nouns);
}

export function namesData(words: readonly string[]): boolean {
  return words.some((word) => isAmong(word, DATA_NOUNS));
}
