import { isDeepStrictEqual } from "node:util";
import { isRecord, type Json } from "../json/parse.ts";

/** Whether any text in `value` contains `marker`. */
export function mentions(value: Json | undefined, marker: string): boolean {
  if (typeof value === "string") return value.includes(marker);
  return typeof value === "object" && value !== null && Object.values(value).some((child) => mentions(child, marker));
}

/** Our change from `base` to `next`, made to the user's value. Where both changed the same thing, the user's stays. */
export function mergeValues(base: Json | undefined, user: Json | undefined, next: Json | undefined): Json | undefined {
  if (isDeepStrictEqual(base, user)) return next;

  if (isRecord(base) && isRecord(user) && isRecord(next)) {
    const keys = [...new Set([...Object.keys(user), ...Object.keys(next)])];
    const merged = keys.map((key) => [key, mergeValues(base[key], user[key], next[key])]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  }

  if (Array.isArray(base) && Array.isArray(user) && Array.isArray(next) && base.length === next.length) {
    return user.map((item, index) =>
      index < base.length ? (mergeValues(base[index], item, next[index]) ?? item) : item,
    );
  }
  return user;
}

/**
 * What a user added to the lists inside an item of ours, such as their own handler in our group of hooks, by key.
 * Such a list is known by our marker being in it.
 */
export function additionsTo(item: Json, marker: string | undefined): Record<string, Json[]> {
  if (marker === undefined || !isRecord(item)) return {};

  const lists = Object.entries(item).flatMap(([key, list]): [string, Json[]][] => {
    if (!Array.isArray(list) || !mentions(list, marker)) return [];
    return [[key, list.filter((child) => isRecord(child) && !mentions(child, marker))]];
  });
  return Object.fromEntries(lists.filter(([, added]) => added.length > 0));
}

export function withAdditions(item: Json, additions: Record<string, Json[]>): Json {
  if (!isRecord(item)) return item;

  const lists = Object.entries(additions).map(([key, added]) => [key, [...[item[key] ?? []].flat(), ...added]]);
  return { ...item, ...Object.fromEntries(lists) };
}
