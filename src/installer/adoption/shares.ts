// Which of the team's items each chosen client lacks.

import { claude } from "../../ecosystem/clients/claude.ts";
import type { ItemKind } from "../../ecosystem/clients/client.ts";
import { clientNamed } from "../../ecosystem/clients/index.ts";
import type { ClientId } from "../../project/config/answers.ts";
import { sameName } from "../../project/record-files.ts";
import { type ParsedItem, parseItem } from "../clients/library.ts";
import { homesReadBy, itemsIn } from "./homes.ts";
import { skillsIn } from "./skills.ts";
import { type Left, readIfAllowed, type TeamView } from "./team-view.ts";

export interface Kept {
  name: string;
  home: string;
}

export type Lacking<T> = Map<ClientId, T[]>;

interface Comparison<T, S> {
  kind: ItemKind;
  originals: readonly T[];
  /** The team's other items of this kind. */
  standing: readonly S[];
  /** Whether a client that has `other` has no need of `item`. */
  standsFor(other: T | S, item: T): boolean;
}

export function findLacking<T extends Kept, S extends Kept>(
  ids: readonly ClientId[],
  { kind, originals, standing, standsFor }: Comparison<T, S>,
): Lacking<T> {
  const present = [...standing, ...originals];
  const lacking: Lacking<T> = new Map();

  for (const id of ids) {
    const client = clientNamed(id);
    const has = present.filter(({ home }) => homesReadBy(client, kind).includes(home));
    const lacks: T[] = [];

    for (const item of originals) {
      if (![...has, ...lacks].some((other) => standsFor(other, item))) lacks.push(item);
    }
    lacking.set(id, lacks);

    // A client later in the list may read this one's copies, as Copilot does Claude Code's.
    const home = client[kind];
    if (home) present.push(...lacks.map((item) => ({ ...item, home })));
  }
  return lacking;
}

/** A skill, a subagent or a command is called by its name, so two of one name are one item. */
export function findLackingByName<T extends Kept>(
  view: TeamView,
  ids: readonly ClientId[],
  kind: Exclude<ItemKind, "rules">,
  originals: readonly T[],
): Lacking<T> {
  const homes = new Set(ids.flatMap((id) => homesReadBy(clientNamed(id), kind)));
  const standing = [...homes].flatMap((home) => {
    const items = kind === "skills" ? skillsIn(view, home) : itemsIn(view, home);
    return items.map(({ name }) => ({ name, home }));
  });
  return findLacking(ids, { kind, originals, standing, standsFor: (other, item) => sameName(other.name, item.name) });
}

export function claudeItems(view: TeamView, kind: "subagents" | "commands", left: Left[]): (ParsedItem & Kept)[] {
  const home = claude[kind];

  return itemsIn(view, home).flatMap(({ name, file }) =>
    readIfAllowed(file, left, () => {
      const item = parseItem(file, name);
      // Claude Code calls a subagent by the name in its front matter, and other instructions do too.
      const declared = kind === "subagents" ? item.fields.name : undefined;
      return [{ ...item, home, name: typeof declared === "string" && /^[\w-]+$/.test(declared) ? declared : name }];
    }),
  );
}

/** Each item that some client lacks, once. */
export function allOf<T>(lacking: Lacking<T>): T[] {
  return [...new Set([...lacking.values()].flat())];
}
