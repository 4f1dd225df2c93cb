import { isOneOf, saysPhrase } from "../arguments.ts";
import { type Command, isKnown } from "../effect.ts";

const CLIENTS = "redis-cli valkey-cli keydb-cli iredis";
/** These pass their input on to a server. */
const RELAYS = "nc ncat netcat telnet socat heroku fly flyctl";

const SCRIPTED_SEARCH = /\bredis\.p?call\(\s*["'](keys|scan)["']/i;
const SCRIPTED_FLUSH = /\bredis\.p?call\(\s*["']flush(all|db)/i;

const DISCARDING = [
  "xtrim|swapdb|ft.dropindex|ft.drop",
  "xgroup destroy",
  "shutdown nosave",
  "debug reload nosave",
  // A replica throws its own data away.
  "replicaof|slaveof * [0-9]*",
  "function flush",
  "cluster reset|flushslots",
];

/** Redis takes commands in any letter case. */
function says({ args }: Command, phrase: string): boolean {
  const words = args.map((word) => word.toLowerCase());
  return saysPhrase(words, phrase.split(" "));
}

export function flushesRedis(command: Command): boolean {
  const { name, args, stdin } = command;
  if (isOneOf(name, `${CLIENTS} ${RELAYS}`) && /^flush_?(all|db)\b/im.test(stdin)) return true;
  // What an agent types into a terminal may go to a prompt of Redis that is open there.
  if (!isOneOf(name, CLIENTS)) return isOneOf(name, "flushall flushdb memcflush memflush");

  const isGiven = says(command, "flushall|flushdb") || says(command, "call * flushall|flushdb");
  return isGiven || args.some((word) => SCRIPTED_FLUSH.test(word));
}

/** One key that is spelled out is a developer's own, mostly of a cache. Keys from a search may be all of them. */
export function deletesKeys(command: Command): boolean {
  if (!isOneOf(command.name, CLIENTS)) return false;

  const deletesFound = says(command, "del|unlink") && !isKnown(command.args.at(-1) ?? "");
  const isScripted = command.args.some((word) => SCRIPTED_SEARCH.test(word) && /["'](del|unlink)["']/i.test(word));
  return deletesFound || isScripted || DISCARDING.some((phrase) => says(command, phrase));
}
