import type { Setting } from "../settings/setting.ts";
import type { SourceFile } from "../source/file.ts";

export interface Hit {
  file: string;
  line: number;
  /** As it was found. It is redacted and shortened on the way out. */
  evidence: string;
}

export function hitAt(setting: Setting, evidence = `${setting.key}: ${JSON.stringify(setting.value)}`): Hit {
  return { file: setting.file, line: setting.line(), evidence };
}

/** A hit for each line of the files that `inspect` has evidence against. */
export function lineHits(files: readonly SourceFile[], inspect: (line: string) => string | undefined): Hit[] {
  return files.flatMap(({ path, text }) =>
    text.split("\n").flatMap((line, index) => {
      const evidence = inspect(line);
      return evidence === undefined ? [] : [{ file: path, line: index + 1, evidence }];
    }),
  );
}
