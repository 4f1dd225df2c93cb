import { posix } from "node:path";
import { findSecrets, type SecretMatch } from "../secrets/index.ts";
import type { SourceFile } from "../source/file.ts";
import type { Finding, Gate, GateContext } from "./gate.ts";
import { readAt } from "./snapshot/git.ts";

const FORBIDDEN_FILES = [
  {
    rule: "env-file",
    name: /^\.env(\..+)?$/i,
    except:
      /\.(example|sample|template|tmpl|tpl|dist|defaults|schema|vault|enc|gpg|j2|md|[cm]?[jt]s)\b|[_-](example|sample|template)$/i,
    message: "An environment file. Untrack it with `git rm --cached`, add it to .gitignore, and share a .env.example.",
  },
  {
    rule: "key-file",
    name: /.\.(pem|key|p12|pfx|jks|keystore|ppk)$|^id_(rsa|dsa|ecdsa|ed25519)$/i,
    except: /^debug\.keystore$|truststore|cacerts/i,
    message:
      "A key file. Untrack it with `git rm --cached`, add it to .gitignore, and replace the key if it was pushed.",
  },
  {
    rule: "credentials-file",
    name: /^(\.git-credentials|\.pgpass|[._]netrc|.+\.tfstate(\.backup)?)$/i,
    message: "A file that holds credentials. Untrack it with `git rm --cached` and add it to .gitignore.",
  },
];

const SETTING = /^[ \t]*(?:export )?(\w+) ?= ?["']?([^\s"'#]+)/gm;
const SECRET_SETTING = /(SECRET|PASS|PASSWORD|PASSWD|PWD|TOKEN|KEY|CREDENTIALS?)(_BASE)?$/i;
const PUBLIC_SETTING = /PUBLIC|PUBLISHABLE/i;
const STAND_IN = /^[$<]|^your|change_?(me|this)/i;
const PUBLIC_MATERIAL = /-----BEGIN [A-Z\d ]{0,20}(CERTIFICATE|PUBLIC KEY|PARAMETERS|CRL)|^ssh-\w+ AAAA/;
/** A shorter value may be a password that somebody chose, and that a list of common ones holds. */
const UNGUESSABLE_LENGTH = 32;
/** For one file. Seed data may hold thousands of passwords. */
const MOST_SLOW_HASHES = 50;

export const secrets: Gate = {
  id: "secrets",
  summary: "No keys, tokens, passwords or .env files",
  start(context) {
    const byName = new Map(
      context.paths.flatMap((file) => forbiddenName(file).map((finding) => [file, finding] as const)),
    );

    return {
      inspect(file) {
        const matches = findSecrets(file.text, file.path);
        const named = byName.get(file.path);
        byName.delete(file.path);

        const findings = toFindings(file, matches);
        return named && !isExcused(named, file, matches, context) ? [named, ...findings] : findings;
      },
      // What is left was not read: key stores are binary.
      finish: async () => ({ findings: [...byName.values()], checked: byName.size }),
    };
  },
};

function forbiddenName(file: string): Finding[] {
  const base = posix.basename(file);
  const kinds = FORBIDDEN_FILES.filter(({ name, except }) => name.test(base) && !except?.test(base));
  return kinds.map(({ rule, message }) => ({ rule, file, line: 1, message, identity: base }));
}

/** Whether a file's content makes up for its name. */
function isExcused(
  { rule }: Finding,
  file: SourceFile,
  matches: readonly SecretMatch[],
  context: GateContext,
): boolean {
  // Next.js, Vite and Symfony projects commit their defaults on purpose. A new file is more likely a slip.
  if (rule === "env-file") return !setsSecret(file.text) && !isUncommitted(file.path, context);
  if (rule !== "key-file") return false;

  const alreadyReported = matches.length > 0;
  return alreadyReported || (PUBLIC_MATERIAL.test(file.text) && !file.text.includes("PRIVATE KEY"));
}

function setsSecret(text: string): boolean {
  return [...text.matchAll(SETTING)].some(
    ([, name = "", value = ""]) => SECRET_SETTING.test(name) && !PUBLIC_SETTING.test(name) && !STAND_IN.test(value),
  );
}

function isUncommitted(file: string, { root, deleted = [] }: GateContext): boolean {
  const moved = deleted.some((gone) => posix.basename(gone) === posix.basename(file));
  return !moved && !readAt(root, "HEAD", file);
}

function toFindings({ path, text }: SourceFile, matches: readonly SecretMatch[]): Finding[] {
  const affordable = matches.length <= MOST_SLOW_HASHES;

  return matches.map((match) => ({
    rule: match.rule,
    file: path,
    line: match.line,
    message: `Found: ${match.description}. Load it from the environment, and replace it if it was ever pushed.`,
    identity: identityOf(text, match, affordable),
  }));
}

/** The value itself, unless it could be guessed: then a slow hash salted with the name before it, or that name alone. */
function identityOf(text: string, { rule, offset, length }: SecretMatch, affordable: boolean): string {
  const value = text.slice(offset, offset + length).replace(/\s/g, "");
  if (length >= UNGUESSABLE_LENGTH || !["url-password", "assigned-secret"].includes(rule)) return value;

  const wordsBefore = text.slice(Math.max(0, offset - 200), offset).match(/\w+/g);
  const salt = `harness ${wordsBefore?.at(-1)}`;
  if (!affordable) return salt;

  return process.getBuiltinModule("node:crypto").scryptSync(value, salt, 16, { N: 4096 }).toString("hex");
}
