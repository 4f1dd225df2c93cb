import type { Json } from "../json/parse.ts";

export type KeyPath = readonly (string | number)[];

/** A key and its value for an object, or only the value for a list. */
export interface Child {
  key?: string;
  value: Json;
  /** It goes before the other keys, where the format's editor can do that. */
  first?: boolean;
}

/** Edits one format by splicing its text, so that all else stays byte for byte. `remove` undoes `insert`. */
export interface Editor {
  file: string;
  /** Undefined for text with no value in it. */
  parse(text: string): Json | undefined;
  /** A whole file, for a format in which that is what `insert` would make of an empty one. */
  print?(value: Json): string;
  /** Adds a last child to the object or list at `at`, which may be empty. */
  insert(text: string, at: KeyPath, child: Child): string;
  replace(text: string, at: KeyPath, value: Json): string;
  remove(text: string, at: KeyPath): string;
  /** How the object or list at `at` is laid out, if an insert in or below it may change that. Holds none of its data. */
  layout(text: string, at: KeyPath): string | undefined;
  /** Lays it out that way again, if its children still fit. */
  restore(text: string, at: KeyPath, layout: string): string;
  /** The text of a key's value, for formats in which a lone value may be made into a list and back. */
  loneSource?: { read(text: string, at: KeyPath): string; write(text: string, at: KeyPath, source: string): string };
}
