import { globWithin } from "../../../ecosystem/globs.ts";
import { folderOf } from "../../../ecosystem/paths.ts";
import { groupsOf } from "../../../project/collections.ts";
import { FROM_LEVEL } from "../../../project/config/answers.ts";
import type { Workspace } from "../../../project/config/workspaces.ts";
import { code, withoutLineEnds } from "../../../project/markdown.ts";
import { PATHS } from "../../../project/paths.ts";
import type { Catalogue } from "../../detect/catalogue.ts";
import type { Profile } from "../../detect/profile.ts";
import type { Artifact, PlanInput } from "../artifact.ts";
import { catalogueFor, profilesOf, withoutSamples } from "../stacks.ts";
import { listed } from "./markdown.ts";

/** The stacks of one workspace that share a rule file, which is named after the first. */
interface StackGroup {
  folder: string;
  profiles: [Profile, ...Profile[]];
}

/** A stack, and the globs of the folders that have it. */
interface Scope {
  profile: Profile;
  folders: string[];
}

type RuleFile = [StackGroup, ...StackGroup[]];

const USUAL_FILES = 3;
const FEW_LINES = 2;

export function planRules(input: PlanInput): Artifact[] {
  const { config, assets } = input;
  if (config.level < FROM_LEVEL.skills) return [];

  const catalogue = catalogueFor(input);
  const atRoot = config.workspaces.find(({ path }) => path === ".")?.stacks ?? [];
  const shares = withoutSamples(config.workspaces).flatMap((workspace) => stackGroupsOf(workspace, atRoot, catalogue));
  const files = groupsOf(shares, ({ profiles }) => profiles[0].id);

  return withFewFiles(files, catalogue).map((group): Artifact => {
    const { id } = group[0].profiles[0];
    const profiles = [...new Set(group.flatMap((share) => share.profiles))];
    const sharing = (profile: Profile): string[] =>
      group.filter((share) => share.profiles.includes(profile)).map(({ folder }) => folder);
    const scopes = profiles.map((profile) => ({ profile, folders: folderGlobs(sharing(profile), config.workspaces) }));
    const reach = folderGlobs(
      group.map(({ folder }) => folder),
      config.workspaces,
    );

    const content = assets.render("context/rule.md.hbs", {
      title: withoutLineEnds(catalogue.title(id)),
      description: JSON.stringify(
        `Constraints for ${listed(profiles.map((profile) => catalogue.title(profile.id)))} code`,
      ),
      globs: JSON.stringify(fileGlobs(scopes).join(",")),
      rules: scopes.flatMap((scope) => linesOf(scope, reach)).map(withoutLineEnds),
    });
    return { policy: "merged", path: `${PATHS.sources}/rules/harness-${id}.md`, content };
  });
}

/** The rules of all stacks, for a level that installs no rule files. */
export function ruleLines(workspaces: Workspace[], catalogue: Catalogue): string[] {
  const own = withoutSamples(workspaces);
  const globsOf = (having: Workspace[]): string[] =>
    folderGlobs(
      having.map(({ path }) => path),
      workspaces,
    );

  return profilesOf([...new Set(own.flatMap(({ stacks }) => stacks))], catalogue).flatMap((profile) => {
    const folders = globsOf(own.filter(({ stacks }) => stacks.includes(profile.id)));
    return linesOf({ profile, folders }, globsOf(own));
  });
}

/** Where a file reaches further than a framework or a tool does, that stack's lines say where they hold. */
function linesOf({ profile, folders }: Scope, reach: string[]): string[] {
  const isEverywhere = profile.kind === "language" || reach.every((folder) => folders.includes(folder));
  return isEverywhere ? profile.rules : profile.rules.map((rule) => `In ${listed(folders.map(code))}: ${rule}`);
}

/** A glob that the root has already covers the same one in every folder. */
function fileGlobs(scopes: Scope[]): string[] {
  const pairs = scopes.flatMap(({ profile, folders }) =>
    folders.flatMap((folder) =>
      (profile.globs.length > 0 ? profile.globs : ["**/*"]).map((glob) => ({ folder, glob })),
    ),
  );
  const anywhere = pairs.filter(({ folder, glob }) => folder === "" && glob.startsWith("**/")).map(({ glob }) => glob);
  return [...new Set(pairs.map(({ folder, glob }) => (anywhere.includes(glob) ? glob : folder + glob)))];
}

/** In a monorepo of many stacks, one with only a line or two joins the root's file for its language. */
function withFewFiles(groups: RuleFile[], catalogue: Catalogue): RuleFile[] {
  if (groups.length <= USUAL_FILES) return groups;

  const languageOf = ([{ profiles }]: RuleFile): string | undefined => catalogue.ecosystemOf(profiles[0].id);
  const isOurs = ([{ profiles }]: RuleFile): boolean => !catalogue.teamIds.includes(profiles[0].id);
  const lineCount = (group: RuleFile): number =>
    new Set(group.flatMap(({ profiles }) => profiles).flatMap(({ rules }) => rules)).size;

  const hosts = groups.filter((group) => group[0].folder === "." && isOurs(group));
  const hostOf = (group: RuleFile): RuleFile | undefined =>
    isOurs(group) && lineCount(group) <= FEW_LINES
      ? hosts.find((host) => languageOf(host) === languageOf(group))
      : group;

  // The root's files come first, so a file keeps the name of its host.
  const ordered = [...hosts, ...groups.filter((group) => !hosts.includes(group))];
  return groupsOf(ordered, (group) => (hostOf(group) ?? group)[0].profiles[0].id).map(
    (each) => each.flat() as RuleFile,
  );
}

/** One file for each language of a workspace. The root's rules reach every folder, so others do not repeat them. */
function stackGroupsOf({ path, stacks }: Workspace, atRoot: string[], catalogue: Catalogue): StackGroup[] {
  const own = stacks.filter((id) => path === "." || !atRoot.includes(id));
  const profiles = profilesOf(own, catalogue).filter((profile) => profile.rules.length > 0);
  const main = catalogue.ecosystemOf(profiles[0]?.id ?? "");

  // A team's rules get a file of their own, under the name that the team chose.
  const fileFor = ({ id }: Profile): string =>
    catalogue.teamIds.includes(id) ? id : (catalogue.ecosystemOf(id) ?? main ?? "");
  return groupsOf(profiles, fileFor).map((group) => ({ folder: path, profiles: group }));
}

/** Each ends in a slash, or is empty for the root. Many siblings that all have the rule become one `*`. */
function folderGlobs(paths: string[], workspaces: Workspace[]): string[] {
  const folders = [...new Set(paths)];
  if (folders.includes(".")) return [""];

  const globs = groupsOf(folders, folderOf).flatMap((siblings) => {
    const parent = folderOf(siblings[0]);
    const isAll = siblings.length === workspaces.filter(({ path }) => folderOf(path) === parent).length;
    return isAll && siblings.length > 2 ? globWithin(parent, "*/") : siblings.map((folder) => globWithin(folder, ""));
  });
  // The list is separated by commas, so one in a folder's name has to be matched as any character.
  return globs.map((glob) => glob.replaceAll(",", "?"));
}
