import { findSecrets } from "../../project/secrets/index.ts";
import { readText } from "../../project/text.ts";
import { isOneOf } from "./arguments.ts";
import { askGit, entriesIn, isIgnored, topOf } from "./checkouts.ts";
import { below, nameOf, statOf } from "./places.ts";
import { hasWildcard, matchesName } from "./wildcard.ts";

const CREDENTIAL_STORES =
  /\/(\.aws\/credentials|[._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.(kube|docker)\/config(\.json)?|\.config\/gh\/hosts\.yml|\.gnupg(\/private-keys.*)?)$/;

export function isEnvFile(name: string, file: string): boolean {
  if (!/^\.(env|dev\.vars)($|[._*-])|\.env$/.test(name)) return false;

  const isTemplate = /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults|schema)s?($|[._-])/.test(name);
  const isCode = /\.([cm]?[jt]s|md)$/.test(name) || isOneOf(name, "process.env import.meta.env");
  // Python users also give the name to a virtual environment.
  return !isTemplate && !isCode && !(name === ".env" && statOf(file)?.isDirectory());
}

export function isPrivateKey(name: string, file: string): boolean {
  if (/\.pub$/.test(name)) return false;
  if (/\/\.ssh(\/[^/]+)?$/i.test(file)) return !/^(config|known_hosts|authorized_keys|allowed_signers)/.test(name);
  if (/^id_(rsa|dsa|ecdsa|ed25519|\*)[\w*-]*$|^ssh_host_\w+_key$|\.(p12|pfx|jks|ppk|p8|keystore)$/.test(name))
    return true;
  if (!/\.(pem|key)$/.test(name)) return false;

  // Certificates and public keys have these extensions too, so a file that is there speaks for itself.
  const stat = statOf(file);
  const text = stat?.isFile() && stat.size < 65_536 ? readText(file) : undefined;
  if (text?.includes("-----BEGIN")) return text.includes("PRIVATE KEY");
  return /priv/.test(name) || !/cert|chain|pub|crt|csr|bundle|(^|[._-])ca[._-]/.test(name);
}

export function holdsSecrets(file: string): boolean {
  const name = nameOf(file).toLowerCase();
  const mayBeEnv = hasWildcard(name) && [".env", ".env.local"].some((each) => matchesName(name, each));
  return mayBeEnv || isEnvFile(name, file) || isPrivateKey(name, file) || CREDENTIAL_STORES.test(file.toLowerCase());
}

/** Settings that often hold a token, and often do not. */
const LOCAL_SETTINGS =
  /^(\.envrc|\.npmrc|\.yarnrc\.yml|\.?mcp\.json|auth\.json)$|\.tfvars$|[._]local\.\w+$|secret|credential/;
const SOURCE_CODE = /\.([cm]?[jt]sx?|md|go|rs|java|rb|map)$/;
const MAX_SETTINGS_BYTES = 65_536;

function isLocalSettings(file: string): boolean {
  const name = nameOf(file).toLowerCase();
  return LOCAL_SETTINGS.test(name) && !SOURCE_CODE.test(name);
}

/** Git ignores such a file because of what is in it. One that is committed is for the secrets gate. */
export function isIgnoredWithToken(file: string, root: string): boolean {
  const inRoot = isLocalSettings(file) ? below(root, file) : undefined;
  const stat = inRoot ? statOf(file) : undefined;
  if (!inRoot || !stat?.isFile() || stat.size > MAX_SETTINGS_BYTES) return false;

  return findSecrets(readText(file) ?? "", inRoot).length > 0 && isIgnored(root, inRoot);
}

/** The files at any depth of a folder that may hold secrets, going by their names. */
export function secretFilesIn(top: string): string[] {
  return [...entriesIn(top, (name) => name !== ".git")].flatMap(([folder, entries]) => {
    const files = entries.filter((entry) => entry.isFile() && !hasWildcard(entry.name));
    return files.map(({ name }) => `${folder}/${name}`).filter((file) => holdsSecrets(file) || isLocalSettings(file));
  });
}

export interface SecretLine {
  text: string;
  /** Where its secret starts, if it has one. */
  secretAt?: number;
}

/** The lines of a file, or none if no line holds a secret. Each value of a .env counts, and each line of a key. */
export function secretLinesOf(file: string): SecretLine[] {
  const whole = (statOf(file)?.size ?? 0) > MAX_SETTINGS_BYTES ? "" : (readText(file) ?? "");
  const tokens = holdsSecrets(file) ? undefined : findSecrets(whole, nameOf(file));

  const lines = whole.split(/\r?\n/).map((text, index) => {
    const nameLength = /^[#\s]*(export +)?[\w.-]+ *=(?!=*$)/.exec(text)?.[0].length;
    const hasNoValue = /^\s*(#[^=]*|(# *)?(export +)?\w+ *= *(""|'')?)?$/.test(text);
    const isSecret = tokens ? tokens.some(({ line }) => line === index + 1) : !hasNoValue;
    return { text, secretAt: isSecret ? (nameLength ?? 0) : undefined };
  });
  return lines.some(({ secretAt }) => secretAt !== undefined) ? lines : [];
}

/** A file that is committed, such as a test's key or a .env of defaults, is there for everyone to read. */
export function isPrivate(file: string): boolean {
  const top = topOf(file);
  return top === undefined || askGit(top, "ls-files", "--error-unmatch", "--", file) === undefined;
}
