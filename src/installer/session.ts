import { existsSync } from "node:fs";
import type { Config } from "../project/config/index.ts";
import { listFiles } from "../project/git.ts";
import { detectionNotices, firstConfig, withDetected } from "./answers/detected.ts";
import { listItems } from "./answers/flags.ts";
import { isFileArgument, openTeamFiles, type TeamFiles } from "./answers/team-files.ts";
import { type Assets, openAssets } from "./assets.ts";
import { detect, type Facts } from "./detect/index.ts";
import { type Installation, openInstallation, readSavedConfig, type SavedConfig } from "./installation.ts";
import type { Notice } from "./reconcile/changes.ts";

/** All that one run has read before any question is asked. */
export interface Session extends Installation {
  root: string;
  assets: Assets;
  saved?: SavedConfig;
  /** The repository's files, as git lists them. */
  files: string[];
  team: TeamFiles;
}

/** The answers that a run starts from. */
export interface Defaults {
  config: Config;
  facts: Facts;
  notices: Notice[];
}

export function openSession(folder: string, { force = false, assets = openAssets() } = {}): Session {
  const installation = openInstallation(folder, { force });
  const { root } = installation.tree;

  return {
    ...installation,
    root,
    assets,
    saved: readSavedConfig(installation, { force }),
    files: existsSync(root) ? listFiles(root) : [],
    team: openTeamFiles(root),
  };
}

/** The saved answers, or detection's on a first run. `stack` is the value of --stack, which detects afresh. */
export async function defaultAnswers(session: Session, stack?: string): Promise<Defaults> {
  const { root, assets, saved, files, team } = session;
  const items = listItems(stack ?? "").filter((item) => item.toLowerCase() !== "auto");
  const named = items.filter(isFileArgument).map(team.adopt);

  const look = (ids: string[], stackFiles: string[] = []): Promise<Facts> =>
    detect(root, assets, {
      files,
      stack: ids,
      stackFiles: stackFiles.map((path) => ({ path, text: team.read(path) })),
    });

  const keepsFiles = stack === undefined || items.length === 0;
  const stackFiles = keepsFiles ? saved?.config.stackFiles : named.length > 0 ? named : undefined;
  const facts = await look(
    items.filter((item) => !isFileArgument(item)),
    stackFiles,
  );

  if (!saved) return { config: { ...firstConfig(facts, session), stackFiles }, facts, notices: [] };
  if (stack === undefined) return { config: saved.config, facts, notices: detectionNotices(saved.config, facts) };

  const formerIds = [...new Set(saved.config.workspaces.flatMap((workspace) => workspace.stacks))];
  const former = await look(formerIds, saved.config.stackFiles);
  return { config: { ...withDetected(saved.config, facts, former, session), stackFiles }, facts, notices: [] };
}
