import { HarnessError } from "../../project/errors.ts";
import { isDeviceName } from "../../project/paths.ts";

const MEGABYTE = 2 ** 20;

const MOST_FILES = 1000;
export const MOST_FILE_BYTES = 4 * MEGABYTE;
const MOST_BYTES = 20 * MEGABYTE;
const MOST_DEPTH = 12;

/** A name that climbs, that git keeps for itself, or that Windows cannot check out. */
const UNSAFE_NAME = /^$|[. ]$|^(\.git|git~\d)$|[\p{Cc}\p{Cf}\\:*?"<>|]/iu;

/** Admits a pack's files one at a time, before each is read, so that a pack past a limit is refused at once. */
export function openLimits(): (file: string, size: number) => void {
  const seen = new Map<string, string>();
  let total = 0;

  return (file, size) => {
    const names = file.split("/");
    if (names.some((name) => UNSAFE_NAME.test(name) || isDeviceName(name))) {
      throw new HarnessError(`${JSON.stringify(file)} is not a safe path on every system`, { remedy: "Rename it." });
    }

    // macOS and Windows take names that differ only in case for one.
    const key = file
      .normalize()
      .toLowerCase()
      .replace(/\.hbs$/, "");
    const twin = seen.get(key);
    if (twin !== undefined) throw new HarnessError(`${twin} and ${file} would be one file`, { remedy: "Rename one." });

    seen.set(key, file);
    total += size;

    if (names.length > MOST_DEPTH) throw pastLimit(`${file} is more than ${MOST_DEPTH} folders deep`);
    if (size > MOST_FILE_BYTES) throw pastLimit(`${file} is larger than ${MOST_FILE_BYTES / MEGABYTE} MB`);
    if (seen.size > MOST_FILES) throw pastLimit(`it has more than ${MOST_FILES} files`);
    if (total > MOST_BYTES) throw pastLimit(`it is larger than ${MOST_BYTES / MEGABYTE} MB`);
  };
}

export function pastLimit(cause: string): HarnessError {
  return new HarnessError(`${cause}, which is the limit for a pack`, {
    remedy: "Make it smaller, or install one of its subfolders.",
  });
}
