import { joinPath } from "../../ecosystem/paths.ts";
import type { Found } from "./commands/choose.ts";
import { RUNS_NOTHING } from "./commands/hazards.ts";
import type { Starter } from "./profile.ts";
import { applies } from "./signs.ts";

/** A workspace's path, and the ids of the starters that suit it. */
export type Starters = Record<string, string[]>;

/** A monorepo shares its tools in ways of its own, so it is offered none. */
export function proposeStarters(found: Found[], ours: Set<string>): Starters {
  const monorepos = new Set(
    found.flatMap(({ parts }) => parts.filter((part) => part.isMember).map(({ home }) => home)),
  );
  const alone = found.filter(({ parts: [main] }) => main?.manifests.length && !monorepos.has(main.home));

  const offers = alone.map((workspace): [string, string[]] => [workspace.site.folder, startersOf(workspace, ours)]);
  return Object.fromEntries(offers.filter(([, ids]) => ids.length > 0));
}

function startersOf({ site, parts, commands, refusals }: Found, ours: Set<string>): string[] {
  const declared = refusals.filter(({ hazard }) => hazard !== RUNS_NOTHING).map(({ kind }) => kind);
  const filesOf = (starter: Starter): string[] => Object.keys(starter.files).map((file) => joinPath(site.folder, file));
  const isNeeded = (starter: Starter): boolean =>
    starter.provides.every((kind) => !commands[kind] && !declared.includes(kind)) && applies(site, starter);

  const starters = parts[0]?.language.starters ?? [];
  // A starter that is installed stays on the list, or the next run would retire its files.
  const installed = starters.filter((starter) => filesOf(starter).every((file) => ours.has(file)));
  const suited = [...starters.filter(isNeeded), ...installed];

  const first = suited.filter(
    (starter) => suited.find((other) => filesOf(other)[0] === filesOf(starter)[0]) === starter,
  );
  return starters.filter((starter) => first.includes(starter)).map(({ id }) => id);
}
