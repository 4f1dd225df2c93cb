import { existsSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { claude } from "../../ecosystem/clients/claude.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { Project } from "../../project/config/index.ts";
import type { Container } from "../../project/entries/draft.ts";
import { syncEntries } from "../../project/entries/sync.ts";
import { writeWhole } from "../../project/files.ts";
import { tryGit } from "../../project/git.ts";
import { jsonEditor } from "../../project/json/edit.ts";
import type { JsonStyle } from "../../project/json/print.ts";
import { localStore } from "../../project/local-store.ts";
import type { Entry } from "../../project/manifest.ts";
import { isInside, PATHS } from "../../project/paths.ts";
import { decodeExactly, readBytes } from "../../project/text.ts";
import { loadPolicy } from "../guard/index.ts";
import { commandFromAnyFolder, DO_NOTHING, type Search } from "./command-lines.ts";
import { claudeHooks } from "./registration.ts";

export const LOCAL_SETTINGS = claude.personalSettings;

const RECORD = `${PATHS.local}/claude-local.json`;

/** What we added to the user's file. */
const store = localStore(
  1,
  z.object({
    created: z.boolean(),
    entries: z.optional(z.array(z.custom<Entry>())),
    containers: z.optional(z.array(z.custom<Container>())),
  }),
);

/** At the root the shared settings run the hook. And this file, being ignored, outlives a branch with the harness. */
const BELOW_ROOT: Search = {
  start: "process.env.CLAUDE_PROJECT_DIR||'.'",
  exceptions: [{ when: "dir>=start||fs.existsSync(argv[1])===false", instead: DO_NOTHING }],
};

/**
 * Started in a subfolder, Claude Code skips the root's shared settings but loads its local ones, so our hooks go there
 * too. Takes them out again when the config no longer asks for them. Returns whether the file changed.
 */
export function enableClaudeLocal({ root, config }: Project): boolean {
  const wanted = config.agents.includes("claude") && config.level >= FROM_LEVEL.agentHooks;
  return sync(root, wanted ? localHooks(loadPolicy(root).failClosed) : [], config.jsonStyle);
}

/** A first edit to a tracked file would reach every clone, with no record there of what to take out again. */
export function isSharedThroughGit(root: string): boolean {
  return !existsSync(path.join(root, RECORD)) && Boolean(tryGit(root, ["ls-files", "--", LOCAL_SETTINGS]));
}

export function disableClaudeLocal(root: string): void {
  sync(root, []);
}

function localHooks(failClosed: boolean): Entry[] {
  return claudeHooks((event) => ({ command: commandFromAnyFolder("claude", event, BELOW_ROOT) }), failClosed);
}

function sync(root: string, wanted: readonly Entry[], style?: JsonStyle): boolean {
  const file = path.join(root, LOCAL_SETTINGS);
  const bytes = readBytes(file);
  if (leavesRepository(root, file) || (wanted.length === 0 && !bytes?.includes(PATHS.launcher))) return false;

  const before = bytes ? decodeExactly(bytes, LOCAL_SETTINGS) : "";
  // `git clean` may have taken the record. Our hooks are still known by their markers.
  const record = (bytes && store.read(root, RECORD)) ?? { created: !bytes, entries: localHooks(true) };
  const { text, ownership } = syncEntries(jsonEditor(LOCAL_SETTINGS, style), before, wanted, record, { reset: true });

  if (wanted.length === 0) rmSync(path.join(root, RECORD), { force: true });
  if (text === before) return false;

  if (wanted.length > 0) store.write(root, RECORD, { created: record.created, ...ownership });

  if (record.created && /^\s*(\{\s*\})?\s*$/.test(text)) removeWithEmptyFolder(file);
  else writeWhole(file, text);
  return true;
}

/** A link to settings that other projects share is not ours to edit. */
function leavesRepository(root: string, file: string): boolean {
  const existing = [file, path.dirname(file)].find((each) => existsSync(each));
  return existing !== undefined && !isInside(realpathSync(root), realpathSync(existing));
}

function removeWithEmptyFolder(file: string): void {
  const folder = realpathSync(path.dirname(file));
  rmSync(file);
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}
