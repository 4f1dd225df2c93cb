import { existsSync } from "node:fs";
import { listFiles } from "../project/git.ts";
import { openProposals, type Proposals } from "./answers/proposal.ts";
import { openTeamFiles, type TeamFiles } from "./answers/team-files.ts";
import { type Assets, openAssets } from "./assets.ts";
import { type Installation, openInstallation, readSavedConfig } from "./installation.ts";
import { openPackStore, type PackStore } from "./packs/store.ts";
import { refuseHomeFolder } from "./placement.ts";
import type { SavedConfig } from "./plan/config.ts";

/** All that one run has read before any question is asked. */
export interface Session extends Installation {
  root: string;
  assets: Assets;
  saved?: SavedConfig;
  /** The repository's files, as git lists them. */
  files: string[];
  team: TeamFiles;
  packStore: PackStore;
  proposals: Proposals;
}

export function openSession(folder: string, { force = false, assets = openAssets() } = {}): Session {
  const installation = openInstallation(folder, { force });
  const { root } = installation.disk;
  if (!installation.manifest) refuseHomeFolder(root);

  const mergeBases = new Map(installation.mergeBases);
  const saved = readSavedConfig(installation, { force });
  const files = existsSync(root) ? listFiles(root) : [];

  return {
    ...installation,
    root,
    assets,
    saved,
    files,
    team: openTeamFiles(root),
    packStore: openPackStore(installation.disk, files, installation.manifest),
    mergeBases,
    proposals: openProposals(mergeBases, installation.manifest?.chosen),
  };
}
