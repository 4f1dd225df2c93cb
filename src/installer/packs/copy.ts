import { deflateRawSync, inflateRawSync } from "node:zlib";
import * as z from "zod/mini";
import { assertKnownVersion, HarnessError, isHarnessError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import type { PackFile } from "../plan/pack.ts";
import type { Fetched } from "./fetch.ts";
import { MOST_FILE_BYTES, openLimits } from "./limits.ts";

const COPY_VERSION = 1;

const headSchema = z.object({ version: z.int(), source: z.string(), commit: z.optional(z.string()) });
const fileSchema = z.object({ path: z.string(), executable: z.optional(z.boolean()), deflated: z.string() });

export function copyPath(name: string): string {
  return `${PATHS.packs}/${name}.lock`;
}

/** The name of the pack whose copy is at `file`, if it is one. */
export function packCopiedTo(file: string): string | undefined {
  const name = /([^/]+)\.lock$/.exec(file)?.[1];
  return name !== undefined && file === copyPath(name) ? name : undefined;
}

/**
 * A pack's committed copy is JSON Lines: the source and commit, then each file as it was fetched. The files are
 * deflated, so that no formatter, test runner or agent client takes them for the project's own.
 */
export function printCopy(source: string, { commit, files }: Fetched): string {
  const lines = files.map(({ path, executable, bytes }) => {
    return { path, executable, deflated: deflateRawSync(bytes).toString("base64") };
  });
  return [{ version: COPY_VERSION, source, commit }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Undefined when the copy is damaged. */
export function sourceOfCopy(text: string): string | undefined {
  try {
    return z.parse(headSchema, JSON.parse(text.slice(0, text.indexOf("\n")))).source;
  } catch {
    return undefined;
  }
}

/** Undefined when the copy is damaged. Anyone may have edited it, so the limits hold here too. */
export function parseCopy(text: string, file: string): Fetched | undefined {
  const admit = openLimits();

  function unpack(line: string): PackFile {
    const { path, executable, deflated } = z.parse(fileSchema, JSON.parse(line));
    const bytes = inflateRawSync(Buffer.from(deflated, "base64"), { maxOutputLength: MOST_FILE_BYTES });
    admit(path, bytes.length);
    return { path, bytes, executable };
  }

  try {
    const [head = "", ...lines] = text.trimEnd().split("\n");
    const { version, commit } = z.parse(headSchema, JSON.parse(head));
    assertKnownVersion(file, version, COPY_VERSION);
    return { commit, files: lines.map(unpack) };
  } catch (error) {
    if (isHarnessError(error) && error.details.file === file) throw error;
    return undefined;
  }
}

export function lostCopy(file: string): HarnessError {
  return new HarnessError("this committed copy of a pack is missing or damaged", {
    file,
    remedy: `Restore it with \`git checkout HEAD -- ${file}\`, or fetch the pack again with --update-packs.`,
  });
}
