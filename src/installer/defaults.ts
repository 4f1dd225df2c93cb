import { existsSync } from "node:fs";
import { projectSignOf } from "../ecosystem/manifests/projects.ts";
import { openTree } from "../ecosystem/tree.ts";
import { type Config, configWith } from "../project/config/index.ts";
import type { Chosen } from "../project/manifest.ts";
import { sharedFiles } from "../project/shared-files.ts";
import { notCheckedOut } from "../project/sparse.ts";
import { someOf } from "../project/text.ts";
import { firstConfig, proposalFrom } from "./answers/detected.ts";
import { describeDifferences } from "./answers/differences.ts";
import { followProject } from "./answers/follow.ts";
import { splitList } from "./answers/lists.ts";
import { firstPacks } from "./answers/packs.ts";
import { withNewGates } from "./answers/saved.ts";
import { assumeCorrection, correctedStacks, correctionOf } from "./answers/stacks.ts";
import { isFileArgument } from "./answers/team-files.ts";
import { PARTLY_SEEN, requireSavedFolders } from "./checkout.ts";
import { openCatalogue, resolveStackIds } from "./detect/catalogue.ts";
import { withCiTriggers } from "./detect/ci-triggers.ts";
import { type DetectOptions, detect, type Facts } from "./detect/index.ts";
import type { Notice } from "./reconcile/changes.ts";
import type { Session } from "./session.ts";

const UNREAD = "it is not UTF-8 text, so detection could not read it. Save it as UTF-8, then run again";

/** The answers that a run starts from. */
export interface Defaults {
  config: Config;
  facts: Facts;
  /** How they differ from the saved ones, because the project has changed. */
  followed: string[];
  notices: Notice[];
}

interface Look {
  facts: Facts;
  chosen: Chosen;
}

/** Detection's answers, merged with the saved ones if there are any. `stack` is the value of --stack. */
export async function defaultAnswers(session: Session, stack?: string): Promise<Defaults> {
  const { root, files, saved } = session;
  const defaults = await detectAnswers(session, stack);
  const config = saved ? withNewGates(defaults.config, session.manifest) : defaults.config;

  return {
    ...defaults,
    config: existsSync(root) ? withCiTriggers(config, openTree(root, files), root, !saved) : config,
  };
}

async function detectAnswers(session: Session, stack: string | undefined): Promise<Defaults> {
  const { root, saved, team, proposals } = session;
  const isAfresh = !saved || stack !== undefined;
  if (saved && isAfresh) requireSavedFolders(session, saved.config);

  // Detection leaves out what it cannot read. A hidden folder such as .cursor/ is a sign by its name alone.
  const shared = sharedFiles(root, session.files, isAfresh ? undefined : saved.config);
  const absent = new Set(notCheckedOut(root, session.skipped));
  const files = shared.files.filter((file) => file.startsWith(".") || !absent.has(file));
  const isPartial = files.length < shared.files.length;

  const items = splitList(stack ?? "").filter((item) => item.toLowerCase() !== "auto");
  const named = items.filter(isFileArgument).map(team.adopt);
  const stackFiles = items.length === 0 ? saved?.config.stackFiles : named.length > 0 ? named : undefined;

  const options = { files, stackFiles: stackFiles?.map((path) => ({ path, text: team.read(path) })) };
  const ids = items.filter((item) => !isFileArgument(item));
  const { facts, chosen } = isAfresh
    ? await lookAfresh(session, options, ids)
    : await lookAgain(session, options, saved.config);

  const proposed = proposalFrom(facts, root, files);
  const unread = facts.unread.map((path) => ({ path, message: UNREAD }));
  const unseen = [...unread, ...(isPartial ? [PARTLY_SEEN] : []), ...untrackedProjects(shared.private)];

  if (!saved) {
    proposals.remember(proposed, chosen);
    const packs = firstPacks(session.files, session.manifest);
    return { config: { ...firstConfig(facts, proposed), stackFiles, packs }, facts, followed: [], notices: unseen };
  }

  // What could not be seen is not gone. And with no sound manifest, detection takes our own files for the project's.
  const isUnsure = isPartial || unread.length > 0 || session.branchesMerged || session.rebuilding;
  if (!isAfresh && isUnsure) return { config: saved.config, facts, followed: [], notices: unread };

  const detection = {
    former: proposals.former,
    proposed,
    chosen,
    isAfresh,
    isInstalled: session.manifest !== undefined,
  };
  const { config, proposal, notices } = followProject({ root, config: saved.config }, detection);
  proposals.remember(proposal, chosen);

  const followed = describeDifferences(saved.config, config);
  return { config: { ...config, stackFiles }, facts, followed, notices: [...unseen, ...notices] };
}

async function lookAfresh({ root, assets, proposals }: Session, options: DetectOptions, ids: string[]): Promise<Look> {
  const { commands } = proposals.chosen() ?? {};
  const facts = await detect(root, assets, { ...options, stack: ids });
  if (ids.length === 0) return { facts, chosen: { commands } };

  const named = resolveStackIds(ids, openCatalogue(assets, options.stackFiles));
  return { facts, chosen: { ...correctionOf(named, await detect(root, assets, options), facts), commands } };
}

/** Gives the same in every clone: what came from the user or their machine is taken from the record. */
async function lookAgain({ root, assets, proposals }: Session, given: DetectOptions, saved: Config): Promise<Look> {
  const { workspaces } = proposals.former ? configWith(proposals.former) : saved;
  const options = { ...given, formerWorkspaces: workspaces };
  const seen = await detect(root, assets, options);

  const chosen = proposals.chosen() ?? assumeCorrection(proposals.former, seen);
  const catalogue = openCatalogue(assets, options.stackFiles);
  const stack = correctedStacks(seen, chosen)?.filter(catalogue.has);
  return { facts: stack ? await detect(root, assets, { ...options, stack }) : seen, chosen };
}

function untrackedProjects(files: readonly string[]): Notice[] {
  const folders = [...new Set(files.filter(projectSignOf).map((file) => `${file.split("/")[0]}/`))];
  const message = `Left out, since git tracks nothing there: ${someOf(folders)}. To take a project in, \`git add\` it and run again.`;
  return folders.length > 0 ? [{ message }] : [];
}
