import type { Node } from "jsonc-parser";
import { parseJsonTree, valueOfNode } from "../../project/json/parse.ts";
import { once } from "../../project/memo.ts";
import { lineAt } from "../../project/text.ts";
import { parseToml, tomlLocator } from "../../project/toml.ts";

/** A value in a client's JSON or TOML that knows its place. A missing one has the value undefined. */
export interface Setting {
  file: string;
  key: string;
  value: unknown;
  line(): number;
  get(...keys: string[]): Setting;
  /** The items of a list or the members of an object. */
  children(): Setting[];
}

type Locate = (keys: readonly string[]) => number;

/** Fails with the file and line when the text does not parse. */
export function parseSettings(file: string, text: string): Setting {
  const { value, locate } = file.endsWith(".toml") ? fromToml(file, text) : fromJson(file, text);

  function setting(value: unknown, keys: readonly string[]): Setting {
    const members = typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
    const child = (key: string): Setting => setting(members[key], [...keys, key]);

    const self: Setting = {
      file,
      key: keys.at(-1) ?? "",
      value,
      line: () => lineAt(text, locate(keys)),
      get: (key, ...rest) => (key === undefined ? self : child(key).get(...rest)),
      children: () => Object.keys(members).map(child),
    };
    return self;
  }
  return setting(value, []);
}

export function textOf(setting: Setting): string | undefined {
  return typeof setting.value === "string" ? setting.value : undefined;
}

/** The text of a setting, or of each item when it is a list. */
export function stringsOf(setting: Setting): string[] {
  return [setting.value].flat().filter((word) => typeof word === "string");
}

function fromJson(file: string, text: string): { value: unknown; locate: Locate } {
  const tree = parseJsonTree(text, file);

  function childNode(node: Node | undefined, key: string): Node | undefined {
    if (node?.type === "array") return node.children?.[Number(key)];
    return node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }

  const locate: Locate = (keys) => keys.reduce((node, key) => childNode(node, key) ?? node, tree)?.offset ?? 0;
  return { value: tree && valueOfNode(tree), locate };
}

function fromToml(file: string, text: string): { value: unknown; locate: Locate } {
  const locator = once(() => tomlLocator(text));
  return { value: parseToml(text, file), locate: (keys) => locator()(keys) };
}
