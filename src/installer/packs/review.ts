import { hasBuiltInCommand } from "../../ecosystem/clients/client.ts";
import { parseDocument } from "../../ecosystem/clients/front-matter.ts";
import { clientNamed } from "../../ecosystem/clients/index.ts";
import type { ClientId } from "../../project/config/answers.ts";
import { HarnessError } from "../../project/errors.ts";
import { contentHash, type PackRecord } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { counted, plainText } from "../../project/text.ts";
import { type AuditFinding, auditOutsideFiles } from "../../runtime/audit/index.ts";
import { withVisibleControls } from "../../runtime/audit/wording.ts";
import { parseServers } from "../clients/mcp/server.ts";
import { type Pack, type PackFile, SCRIPTS_FOLDER, SERVERS_FILE, SETTINGS_FILE } from "../plan/pack.ts";
import type { Notice } from "../reconcile/changes.ts";

const LISTED_FINDINGS = 10;
const DOCUMENT = /^(skills\/[^/]+\/SKILL|(rules|subagents|workflows)\/.+)\.md$/;

/** The manifest's record. Our own packs' files are pinned by the release. */
export function packRecord({ name, source, commit, copy, files }: Pack): PackRecord {
  const hashes = files.map(({ path, bytes }) => [path, contentHash(bytes)]);
  return { name, source, commit, files: copy && Object.fromEntries(hashes) };
}

/**
 * Checks what a team's pack brings that `before` does not record, and says what a person should know before it is
 * installed. Rendered text is what counts, since a change of answers can bring out another part of a template.
 */
export function reviewPack(pack: Pack, before: PackRecord | undefined, clients: readonly ClientId[]): Notice[] {
  const fresh = pack.files.filter(({ path, bytes }) => before?.files?.[path] !== contentHash(bytes));
  const isFresh = (file: string): boolean => fresh.some(({ path }) => path === file);

  // A client drops a file with broken front matter, and says nothing.
  for (const { path, bytes } of fresh) if (DOCUMENT.test(path)) parseDocument(plainText(bytes), path);

  const findings = audit(pack, fresh);
  const high = findings.filter(({ severity }) => severity === "high");
  if (high.length > 0) {
    throw new HarnessError([`audit has ${counted(high.length, "high finding")} in it:`, ...listed(high)].join("\n  "), {
      remedy: "Correct the pack, or install a subfolder or a ref that is without them.",
    });
  }

  const messages = [
    ...(before?.commit === pack.commit ? [] : [moveOf(before?.commit, pack.commit)]),
    ...(isFresh(SETTINGS_FILE) ? settingsLines(pack) : []),
    ...(isFresh(SERVERS_FILE) ? serverLines(pack) : []),
    ...hiddenCommands(fresh, clients),
    ...listed(findings).map((finding) => `audit notes ${finding}`),
  ];
  return messages.map((message) => ({ message: withVisibleControls(`Pack ${pack.name}: ${message}`) }));
}

function audit({ constraints, teamRules, teamGates }: Pack, fresh: readonly PackFile[]): AuditFinding[] {
  const installed = (path: string): string => `${PATHS.sources}/${path}`;
  const files = fresh.map(({ path, bytes }) => ({ path: installed(path), text: plainText(bytes) }));
  const settings = files.filter(({ path }) => path === installed(SETTINGS_FILE));

  // An agent reads these lines as YAML decodes them, escapes and all.
  const reasons = Object.values(teamRules).flatMap((rules) => rules.flatMap((rule) => Object(rule).reason ?? []));
  const prose = settings.map(({ path }) => ({ path, text: [...constraints, ...reasons].join("\n") }));

  const findings = auditOutsideFiles({
    files,
    prose,
    commands: settings.flatMap(({ path }) => Object.values(teamGates).map(({ run }) => ({ path, text: run }))),
    scripts: files.filter(({ path }) => path.startsWith(installed(`${SCRIPTS_FOLDER}/`))),
  });
  return findings.map((finding) => ({ ...finding, file: finding.file.slice(installed("").length) }));
}

function listed(findings: readonly AuditFinding[]): string[] {
  const lines = findings.map(({ file, line, rule, message, evidence }) => {
    return `${file}${file === SETTINGS_FILE ? "" : `:${line}`}: ${message} (${rule}): ${evidence}`;
  });
  const unlisted = lines.length - LISTED_FINDINGS;
  return unlisted > 0 ? [...lines.slice(0, LISTED_FINDINGS), `and ${unlisted} more`] : lines;
}

function moveOf(from: string | undefined, to: string | undefined): string {
  const target = to === undefined ? "files that no commit holds" : `commit ${to.slice(0, 12)}`;
  return from === undefined ? `pinned to ${target}` : `moves from ${from.slice(0, 12)} to ${target}`;
}

function settingsLines({ teamGates, teamRules }: Pack): string[] {
  return [
    ...Object.entries(teamGates).map(([gate, { run }]) => `the gate ${gate} runs: ${oneLine(run)}`),
    ...teamRules.allow.map((rule) => `the guard will allow: ${typeof rule === "string" ? rule : JSON.stringify(rule)}`),
  ];
}

function serverLines({ servers }: Pack): string[] {
  return parseServers({ mcpServers: servers }, { file: SERVERS_FILE }).map(
    ({ name, command, args = [], env = {}, url }) => {
      const words = [...Object.entries(env).map((pair) => pair.join("=")), command, ...args];
      return `the MCP server ${name} ${command ? `runs: ${oneLine(words.join(" "))}` : `is at ${url}`}`;
    },
  );
}

function oneLine(command: string): string {
  return command.replaceAll("\n", "\\n");
}

/** A team may mean to replace a client's command, so its own keep their names. */
function hiddenCommands(files: readonly PackFile[], clients: readonly ClientId[]): string[] {
  const names = files.flatMap(({ path }) => /^workflows\/([^/]+)\.md$/.exec(path)?.[1] ?? []);

  return clients
    .map(clientNamed)
    .flatMap((client) =>
      names
        .filter((name) => hasBuiltInCommand(client, name))
        .map((name) => `${client.title} has a /${name} of its own`),
    );
}
