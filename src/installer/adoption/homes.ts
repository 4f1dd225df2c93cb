// A home is where a client keeps one kind of item, written as in its record: a file, or a pattern with a star for the name.
import type { Client, ItemKind } from "../../ecosystem/clients/client.ts";
import { PATHS } from "../../project/paths.ts";
import type { TeamFile, TeamView } from "./team-view.ts";

/** What is in one of these reaches every client. */
export const SHARED_HOMES: Record<ItemKind, string> = {
  rules: `${PATHS.sources}/rules/*.md`,
  skills: `${PATHS.sources}/skills/*`,
  subagents: `${PATHS.sources}/subagents/*.md`,
  commands: `${PATHS.sources}/workflows/*.md`,
};

export const ITEM_KINDS = Object.keys(SHARED_HOMES) as ItemKind[];

/** Every home whose items the client has without their being carried. */
export function homesReadBy(client: Client, kind: ItemKind): string[] {
  const instructions = kind === "rules" ? ["AGENTS.md", client.instructions] : [];
  const homes = [SHARED_HOMES[kind], client[kind], ...instructions, ...(client.alsoReads?.[kind] ?? [])];
  return homes.filter((home) => home !== undefined);
}

export function folderOfHome(home: string): string {
  return home.replace(/\/\*.*/, "");
}

/** The items in a home that has one file for each. Not every client looks into subfolders, so names are flat. */
export function itemsIn(view: TeamView, home: string): { name: string; file: TeamFile }[] {
  const folder = folderOfHome(home);
  const ending = home.slice(home.lastIndexOf("*") + 1);

  return view
    .below(folder)
    .filter(({ path }) => path.toLowerCase().endsWith(ending) && !/\/readme\.md$/i.test(path))
    .map((file) => ({ file, name: file.path.slice(folder.length + 1, -ending.length).replaceAll("/", "-") }));
}
