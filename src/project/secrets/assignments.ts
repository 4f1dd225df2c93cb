import { either } from "../patterns.ts";
import type { Candidate, Likelihood } from "./candidate.ts";
import { isPlaceholder, isReference, looksRandom, SHORTEST_PASSWORD } from "./values.ts";

/** From a telling word to the end of the name that holds it. */
const NAME_END = /(?:secret|pass|pw|token|key|cred|auth)[\w.-]{0,30}/gi;
const NAME_START = /(?<=([\w.-]{0,60}))/y;

/** What may stand between a name and its value. */
const LINKS = [
  // <key>name</key> <string>, in a property list
  /<\/key>\s{0,40}<string>/,
  // key="name" value=, in XML; and name: … value:, in Kubernetes and JSON
  /\\?["']?,?\s{1,40}"?value"? ?[=:] ?/,
  // Name { get; set; } =, in C#
  / \{ get;[\w; ]{1,20}\} = /,
  // variable "name" { default =, in Terraform
  /" \{[^{}]{1,300}?\bdefault {1,20}= /,
  // name: >-, with the value on the next line, in YAML
  /: [>|]-?\r?\n {1,40}(?=\S{1,300}(?:[\r\n]|$))/,
  // name string =, in Go; name[] =, in C; and name <-, in R
  /(?: string|\[\d{0,4}\]) = | <- /,
  // name: Type =
  /\??: ?[\w&' .<>[\]]{1,24}? ?=(?:\s{1,40}(?=["'])| ?)/,
  // name =, "name":, name =>, name :=, env.name ||, ["name"] =, ${name:-
  /\\?["'`]?[\])]?[ \t]{0,40}(?:=>|:=|:-|\?=|\|\||\?\?|={1,3}|:)(?:[ \t]{0,40}|\s{1,40}(?=["']))/,
  // <name>, and <string name="name">, with the value perhaps on a line of its own
  /"?>\s{0,80}(?=[^\s<]{1,300}\s{0,80}<\/)/,
  // setName(", define("name", ", #define name "
  /(?:\(|(?<=\(\s{0,40}["'][\w.-]{1,90})["'], ?| )(?=[bLu@]?["'])/,
  // ENV name, --name and .netrc, where the value ends the line or comes before another option
  / (?=[^\s=]{1,300}={0,2}(?:[\r\n]|$| -))/,
  // --name, anywhere in a command
  /(?<= --[\w-]{1,40}) (?!-)/,
];
/** Anything longer is data, such as an image. */
const LONGEST_VALUE = 300;
const SCHEME = /(?:(?:Bearer|Basic|[Tt]oken) )?/.source;
const QUOTED = `[bruL@]?\\\\?(?<quote>["'\`])${SCHEME}(?<quoted>(?:(?!\\\\?\\k<quote>)[!-~]){4,${LONGEST_VALUE}})(?=\\\\?\\k<quote>)`;
const BARE = `${SCHEME}(?<bare>[^\\s"'\`,;<>\\\\]{4,${LONGEST_VALUE + 1}})`;

const PASSWORD = /(^| )(pass|pwd?|pass phrase|requirepass)$|(password|passwd|passphrase)$/;
const SECRET = either({
  secret: /secret$/,
  credentials: /(^| )(credentials?|creds?|auth|authorization)$/,
  token: /(api|access|auth|refresh|bearer|bot) ?token$/,
  key: /(api|access|secret|private|signing|encryption|master|app|auth|licen[cs]e|account|subscription|service|admin|jwt|hmac|aes) ?key$/,
});
/** Names that often hold no secret, such as a cache key. Their values are held to a stricter test. */
const AMBIGUOUS = / key$|token$/;
const TRAILING_WORDS = /( (base|value|string|str|hex|b|raw|data|prod|production|live|staging|dev|old|new|default))+$/;
/** An environment variable may name its service last, as in API_KEY_MAPS. */
const SERVICE_LAST =
  /(^|[_.])(SECRET|PASSWORD|API_?KEY|TOKEN)_(?!(ID|NAME|UR[IL]|PATH|FILE|HASH|SHA\d*|ARN|REF|VERSION|ADDRESS)$)[A-Z\d]+$/;
const NOT_SECRET = /(^| )(pub|public|publishable|anon|example|sample|fake|dummy|mock|hashed|encrypted)( |$)/;
const IDENTIFIED_THINGS = either({
  web: /site|search|csrf|xsrf/,
  paging: /page|next|change|starting|continuation/,
  request: /cache|idempotency/,
  database: /primary|foreign|partition|sort|row|object|storage/,
  infrastructure: /gpg|host|project|websocket/,
});
const IDENTIFIER = new RegExp(`(^| )(${IDENTIFIED_THINGS.source})( |$)`);

/** Publishable keys, password hashes, ciphertext, addresses, paths and patterns. */
const HARMLESS_VALUE = either({
  publicKey: /^(pk[_.-]|phc_|pub|sb_publishable_|ssh-)/,
  hash: /^(\$[\w-]{1,15}\$|pbkdf2|sha\d+[-:$])/,
  reference: /^(ENC[[(]|encrypted:|vault:|arn:|0x[a-fA-F\d]{40}$)/,
  relativePath: /^(\.{1,2}\/|~\/)/,
  pattern: /^\^(\(\?|.*\$$)/,
  url: /:\/\//,
  fileName: /^[\w./-]+\.[a-z]{2,4}$/,
  absolutePath: /^\/[a-z]+\//,
  email: /^[\w.+-]+@[\w-]+\.[a-z.]+$/,
});
/** An expression, where a value has no quotes. */
const CODE =
  /^[!&*@$(]{0,2}[A-Za-z_$][\w$]*(\??\.[A-Za-z_$][\w$]*|::\w+|->\w+)+!?([([)\]}]|$)|^\W?[\w$]*[([{]([\w$.]*[)\]}(:=[]|[\w$.]*$)/;
/** Short, and with a word such as password in it: a label or a stock value. */
const NAMES_ITSELF = /^(?=.{0,24}$).*(p[a@4][s$5]{2}w[o0]?rd|pwd|secret|token)/i;
/** A signed link's token opens one file, for a while. */
const AFTER_EXPIRY = /[?&](e|exp|expires)=\d{10}&(amp;)?$/i;
/** A site's search settings hold a key that can only search, and that every visitor gets. */
const SEARCH_SETTINGS = /\bindex_?Name\b/i;
const SEARCH_PROVIDER = /algolia|docsearch|\bappId\b/i;
const SEARCH_KEY = /(algolia|docsearch).*search( only)?( api)? key$|search only|^search api key$|docsearch/;
const SEARCH_SETTINGS_REACH = 400;
const UUID = /^[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}$/i;

const ASSIGNMENT = new RegExp(`(?<link>${LINKS.map((link) => link.source).join("|")})(?:${QUOTED}|${BARE})`, "y");

/** Random-looking values under names such as `password` and `apiKey`, in code and in any format of settings. */
export function assignedSecrets(text: string, { withDoubtful }: { withDoubtful: boolean }): Candidate[] {
  const found: Candidate[] = [];
  let end = 0;

  for (const { 0: nameEnd, index } of text.matchAll(NAME_END)) {
    if (index < end) continue;

    ASSIGNMENT.lastIndex = index + nameEnd.length;
    const { link = "", quoted, bare = "" } = ASSIGNMENT.exec(text)?.groups ?? {};
    const raw = quoted ?? bare;
    if (raw === "" || raw.length > LONGEST_VALUE) continue;

    // A bare value may be followed by the next parameter of a URL, or by the end of ${name:-value}.
    const value = quoted ?? bare.replace(/&\w{1,30}=.*|[)}]$/, "");
    if (!withDoubtful && (value.length < SHORTEST_PASSWORD || !looksRandom(value))) continue;
    if (quoted === undefined && CODE.test(bare)) continue;

    if (!withDoubtful && AFTER_EXPIRY.test(text.slice(Math.max(0, index - 30), index))) continue;

    NAME_START.lastIndex = index;
    const name = `${NAME_START.exec(text)?.[1]}${nameEnd}`;
    const verdict = judge(name, value, quoted !== undefined || link === "=");
    if (verdict === undefined || isSearchKey(name, value, text, index)) continue;

    const offset = ASSIGNMENT.lastIndex - raw.length;
    const description = "random value under a secret's name";
    found.push({ rule: "assigned-secret", description, verdict, offset, length: value.length });
    end = offset + value.length;
  }
  return found;
}

/** `literal` says that the value cannot be a word of a sentence, a type or a variable. */
function judge(name: string, value: string, literal: boolean): Likelihood | undefined {
  const words = wordsOf(name);
  const password = PASSWORD.test(words);
  const telling = password || SECRET.test(words);
  const ambiguous = (AMBIGUOUS.test(words) || SERVICE_LAST.test(name)) && !IDENTIFIER.test(words);
  if (!telling && !ambiguous) return undefined;
  if (isReference(value) || HARMLESS_VALUE.test(value) || /[^!-~]/.test(value)) return undefined;

  const longEnough = value.length >= (password ? SHORTEST_PASSWORD : telling ? 16 : 20);
  const secret = longEnough && looksRandom(value) && !isPlaceholder(value) && !NAMES_ITSELF.test(value);

  if (secret && !NOT_SECRET.test(words) && (telling || isKeyLike(name, value))) return "likely";
  return telling && (literal || secret) ? "doubtful" : undefined;
}

/** A UUID or a digest under an ambiguous name is an id, unless the name is an environment variable's or a service's token. */
function isKeyLike(name: string, value: string): boolean {
  if (!/^[\w+/=.:-]+$/.test(value)) return false;

  const isVariable = /[A-Z]_[A-Z\d]+$/.test(name);
  if (UUID.test(value)) return isVariable || / token$/.test(wordsOf(name));
  return isVariable || /token$/i.test(name) || !/^[a-f\d]+$/i.test(value);
}

/** Whether it is Algolia's search-only key, by its name or by the settings around it. */
function isSearchKey(name: string, value: string, text: string, at: number): boolean {
  if (!/^[a-f\d]{32}$/.test(value)) return false;

  const words = wordsOf(name);
  const around = text.slice(Math.max(0, at - SEARCH_SETTINGS_REACH), at + SEARCH_SETTINGS_REACH);
  const isInSettings = /^(algolia )?api key$/.test(words) && SEARCH_SETTINGS.test(around);
  return SEARCH_KEY.test(words) || (isInSettings && SEARCH_PROVIDER.test(around));
}

/** "stripeAPIKey2" and "STRIPE_API_KEY_PROD" both give "stripe api key". */
function wordsOf(name: string): string {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words.join(" ").toLowerCase().replace(TRAILING_WORDS, "");
}
