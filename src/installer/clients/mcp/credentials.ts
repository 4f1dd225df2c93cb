import { redactSecrets } from "../../../project/secrets/index.ts";
import { looksRandom } from "../../../project/secrets/values.ts";
import { type Server, VARIABLE, variable } from "./server.ts";

// A server's settings are few and are made to be used, so they are held to a stricter test than source code is.

const SECRET_NAME =
  /(token|secret|password|passwd|apikey|authorization|cookie|credentials?|(^|[-_])(key|pat|pass|pwd|auth|sig))$/i;
const NOT_A_SECRET = /^(|true|false|none|oauth2?|[01]|(\.{0,2}|~)\/[\w./-]*|[\w./-]+\.(json|pem))$/i;
const AUTH_SCHEME = /^(Bearer|Basic|Token)\b/i;
/** What remains of a header whose token is a variable. */
const BARE_SCHEME = /\b(Bearer|Basic|Token) *$/i;
/** NAME=value in an argument or a query, and `Name: value` in an argument that is a header. */
const SETTING = /(?:^|[\s?&;])([\w-]+)(?:=([^\s&;]*)|: ?(?!\/\/)(.*))/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
/** Some services put the key in the address itself. */
const LONG_URL_PART = /(?<=[/=])[\w-]{24,}/g;

export interface Screened {
  /** Undefined when a credential is in a place where no variable can stand in for it. */
  server?: Server;
  /** What was held back, for the report. */
  remark?: string;
}

/** The server as it may be copied. A literal credential in `env` gives way to the variable of that name. */
export function screenCredentials(server: Server): Screened {
  const place = placeOfCredential(server);
  if (place) return { remark: `is not copied: a credential is written out in its ${place}. Name a variable there` };

  const names = namesOfCredentials(server.env);
  if (names.length === 0) return { server };

  const env = { ...server.env, ...Object.fromEntries(names.map((name) => [name, variable(name)])) };
  const remark = `is copied without the credential in its env. Set ${names.join(" and ")} in your environment`;
  return { server: { ...server, env }, remark };
}

function placeOfCredential({ command = "", args = [], url = "", headers, extras = {} }: Server): string | undefined {
  const isOptionValue = (arg: string, index: number): boolean =>
    /^(?!--no-)--?[\w-]+$/.test(args[index - 1] ?? "") &&
    !arg.startsWith("-") &&
    isCredential(args[index - 1] ?? "", arg);

  if (holdsCredential(url)) return "url";
  if (namesOfCredentials(headers).length > 0) return "headers";
  if ([command, ...args].some(holdsCredential) || args.some(isOptionValue)) return "command line";
  return Object.keys(extras).find((key) => isInside(key, extras[key]));
}

function isInside(name: string, value: unknown): boolean {
  if (typeof value === "string") return isCredential(name, value);
  return Object.entries(value ?? {}).some(([key, child]) => isInside(key, child));
}

function namesOfCredentials(values: Record<string, string> = {}): string[] {
  return Object.entries(values).flatMap(([name, value]) => (isCredential(name, value) ? name : []));
}

function isCredential(name: string, value: string): boolean {
  return isNamedSecret(name, value) || holdsCredential(value) || scannerObjects(`${name}=${withoutScheme(value)}`);
}

function isNamedSecret(name: string, value: string): boolean {
  return (SECRET_NAME.test(name) || AUTH_SCHEME.test(value)) && !NOT_A_SECRET.test(withoutScheme(value));
}

function withoutScheme(value: string): string {
  return literalPart(value).replace(AUTH_SCHEME, "").trim();
}

function holdsCredential(value: string): boolean {
  const literal = literalPart(value);
  const settings = [...literal.matchAll(SETTING)];
  const urlParts = /^https?:/.test(literal) ? (literal.match(LONG_URL_PART) ?? []) : [];

  return (
    scannerObjects(literal.replace(BARE_SCHEME, "")) ||
    URL_PASSWORD.test(literal) ||
    urlParts.some(looksRandom) ||
    settings.some(([, name = "", assigned, header]) => isNamedSecret(name, assigned ?? header ?? ""))
  );
}

function scannerObjects(text: string): boolean {
  return redactSecrets(text) !== text;
}

/** What is written out: the text around the variables, and their defaults. `$NAME` is for the server's own shell. */
function literalPart(value: string): string {
  return value.replace(VARIABLE, (_, _name, fallback = "") => fallback).replace(/\$[A-Z_][A-Z\d_]*\b/g, "");
}
