import type { Action } from "../guard/index.ts";

const FILE_HEADER = /^[ \t]*\*\*\* (Add|Update|Delete) File: *(.+)$/gm;
const MOVE_HEADER = /^[ \t]*\*\*\* Move to: *(.+)$/m;

export function isPatch(text: string): boolean {
  return text.trimStart().startsWith("*** Begin Patch");
}

/** What a patch in the apply_patch format, which GPT models use in every client, does to each file. */
export function patchActions(patch: string, cwd: string): Action[] {
  const headers = [...patch.matchAll(FILE_HEADER)];
  if (headers.length === 0) throw new Error("the patch names no file");

  return headers.flatMap((header, index): Action[] => {
    const path = (header[2] ?? "").trim();
    if (header[1] === "Delete") return [{ kind: "delete", path, cwd }];

    const body = patch.slice(header.index, headers[index + 1]?.index);
    const content = linesMarked(body, "+");
    if (header[1] === "Add") return [{ kind: "write", path, cwd, content }];

    const edit = { kind: "write", cwd, content, replaced: linesMarked(body, "-") } as const;
    const destination = MOVE_HEADER.exec(body)?.[1]?.trim();
    if (destination === undefined) return [{ ...edit, path }];

    return [
      { kind: "delete", path, cwd },
      { ...edit, path: destination },
    ];
  });
}

function linesMarked(body: string, mark: string): string {
  const marked = body.split(/\r?\n/).filter((line) => line.startsWith(mark));
  return marked.map((line) => line.slice(1)).join("\n");
}
