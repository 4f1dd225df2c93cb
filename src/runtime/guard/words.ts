import { isOneOf } from "./arguments.ts";

// The words by which any program, SDK or web service says that it deletes data.

/** Programs use these for what cannot be had back. `remove` and `rm` are as often said of a plugin or a setting. */
export const FINAL = "delete destroy purge wipe erase nuke obliterate unpublish";
export const DELETING = `${FINAL} del remove rm rb drop terminate truncate prune flush expunge deregister dispose`;
/** These delete only when they are said of data, as in `db reset`. */
export const EMPTYING = "reset clear empty";
/** These delete only when they are said of a store, as in `backups expire`. Of a project or a site they mean a build. */
export const TIDYING = "clean cleanup cleanse forget expire unset drain discard teardown recreate reinit rebuild shred";

/** After one of these a command or a statement is only text, as in `tool install git` or `issue create -s "Drop table"`. */
export const MENTIONING =
  "help explain check test lint format search install uninstall add create new edit commit comment";

const STORE_NOUNS =
  "bucket volume snapshot backup secret keyring database db queue topic cluster " +
  "redis memcached sidekiq elasticsearch opensearch kafka rabbitmq postgres mysql mongo mongodb";

/** What holds data that exists nowhere else. */
export const DATA_NOUNS =
  `${STORE_NOUNS} blob object vol disk filesystem fs share archive vault keyvault document ` +
  "table tbl collection dataset keyspace schema warehouse index indices indexes stream " +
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

export function namesStore(words: readonly string[]): boolean {
  return words.some((word) => isAmong(word, STORE_NOUNS));
}

/** As `partsOf`, and `dropdb` or `deleteall` is two words. */
export function orderWordsOf(word: string): string[] {
  return partsOf(word).flatMap((part) => {
    const [, verb = "", noun = ""] = /^(delete|destroy|drop|purge|remove|wipe|flush)(.+)/.exec(part) ?? [];
    return noun === "all" || namesData([noun]) ? [verb, noun] : [part];
  });
}
