import { findSecrets } from "../../project/secrets/index.ts";
import { readText } from "../../project/text.ts";
import { isOneOf } from "./arguments.ts";
import { askGit, entriesIn, isIgnored, topOf } from "./checkouts.ts";
import { below, nameOf, statOf } from "./places.ts";
import { hasWildcard, matchesName, matchesWildcard } from "./wildcard.ts";

const MAX_SETTINGS_BYTES = 65_536;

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
  const text = stat?.isFile() && stat.size < MAX_SETTINGS_BYTES ? readText(file) : undefined;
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

export interface SecretLine {
  text: string;
  /** Where its secret starts, if it has one. */
  secretAt?: number;
}

/** The files at any depth of a folder whose names fit a wildcard and that hold a secret, each with its lines. */
export function secretFilesIn(top: string, wildcard: string): { file: string; lines: SecretLine[] }[] {
  if (SOURCE_CODE.test(wildcard)) return [];

  const isWanted = (name: string): boolean => !SOURCE_CODE.test(name) && matchesWildcard(wildcard, name);
  const files = [...entriesIn(top, (name) => name !== ".git")].flatMap(([folder, entries]) =>
    entries.filter((entry) => entry.isFile() && isWanted(entry.name)).map(({ name }) => `${folder}/${name}`),
  );

  return files.flatMap((file) => {
    try {
      const lines = holdsSecrets(file) || isLocalSettings(file) ? linesOf(file) : [];
      return lines.some(({ secretAt }) => secretAt !== undefined) ? { file, lines } : [];
    } catch {
      // The command could not open the file either.
      return [];
    }
  });
}

/** The padding at the end of a key's base64 is no assignment. */
const NAME_OF_VALUE = /^[#\s]*(export +)?[\w.-]+ *=(?!=*$)/;
const COMMENT_OR_NO_VALUE = /^\s*(#[^=]*|(# *)?(export +)?\w+ *= *(""|'')?)?$/;

/** Each value of a .env is a secret, and each line of a key. In other settings only a token is. */
function linesOf(file: string): SecretLine[] {
  const whole = (statOf(file)?.size ?? 0) > MAX_SETTINGS_BYTES ? "" : (readText(file) ?? "");
  const tokens = holdsSecrets(file) ? undefined : findSecrets(whole, nameOf(file));

  return whole.split("\n").map((text, index) => {
    const isSecret = tokens ? tokens.some(({ line }) => line === index + 1) : !COMMENT_OR_NO_VALUE.test(text);
    return { text, secretAt: isSecret ? (NAME_OF_VALUE.exec(text)?.[0].length ?? 0) : undefined };
  });
}

/** A file that is committed, such as a test's key or a .env of defaults, is there for everyone to read. */
export function isPrivate(file: string): boolean {
  const top = topOf(file);
  return top === undefined || askGit(top, "ls-files", "--error-unmatch", "--", file) === undefined;
}
