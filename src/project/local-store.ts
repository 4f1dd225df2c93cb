import path from "node:path";
import * as z from "zod/mini";
import { assertKnownVersion } from "./errors.ts";
import { recordOf, strictJson } from "./json/parse.ts";
import { writeJsonRecord } from "./record-files.ts";
import { readText } from "./text.ts";

/** Small JSON files of one format, which only we write and git ignores. */
export interface LocalStore<T> {
  /** Undefined when the file is absent or damaged. One that a later release wrote is refused. */
  read(root: string, file: string): T | undefined;
  write(root: string, file: string, value: T): void;
}

/** The store adds `version` to each file, so `schema` leaves it out. */
export function localStore<S extends z.ZodMiniType<object>>(version: number, schema: S): LocalStore<z.output<S>> {
  const { read, write } = uncheckedStore<z.output<S>>(version);
  return { read: (root, file) => z.safeParse(schema, read(root, file)).data, write };
}

/** For the hook after each call, a quarter of whose time would go into making a schema. */
export function uncheckedStore<T extends object>(version: number): LocalStore<T> {
  return {
    read(root, file) {
      const stored = recordOf(strictJson(readText(path.join(root, file)) ?? ""));
      assertKnownVersion(file, stored.version, version);
      return stored.version === version ? (stored as T) : undefined;
    },
    write: (root, file, value) => writeJsonRecord(root, file, { version, ...value }),
  };
}
